import copy
import os
import pickle
import re
import signal
import threading
import traceback
from fractions import Fraction
from pathlib import Path

import pytest

import tttbench as tb


def anything(position):
    return position.legal


def test_a_position_knows_the_rules():
    start = tb.position("connect4", [3, "4", 4])
    assert (start.moves, start.you, start.board[-1]) == (["4", "4", "5"], "x", "...oo..")
    assert (start.legal[3], start.actions[3], start.value()) == ("4", 3, "win")
    assert start.play("1") == start.play(0) != start.play(1)
    assert len({start, tb.position("connect4", "445"), copy.deepcopy(start)}) == 1
    assert len({tb.position("connect4", "123"), tb.position("connect4", "321")}) == 1
    assert pickle.loads(pickle.dumps(start)).moves == start.moves
    assert eval(repr(start), {"tttbench": tb}) == start
    won = tb.position("ttt", "a1 a2 b1 b2 c1")
    assert (won.result, won.legal, won.value(), start.result) == ("o", [], "loss", None)
    with pytest.raises(tb.Error, match="the game is over"):
        won.play("c3")
    with pytest.raises(tb.Error, match=r"int\(move\) is one too high"):
        start.play(7)
    with pytest.raises(tb.Error, match="too long|too large|at most"):
        tb.position("reversi").value()


def test_every_form_of_answer_means_the_same():
    forms = [
        anything,
        lambda position: position.actions,
        lambda position: {move.upper() for move in position.legal},
        lambda position: (move for move in position.legal),
        lambda position: dict.fromkeys(position.actions, Fraction(1, 3)),
        lambda position: dict.fromkeys(position.legal, 0.1),
        {row["board"]: row["moves"].split() for row in tb.policy("random").positions},
    ]
    expected = tb.match("random", "ai6", rounds=200, seed=1).count
    assert [tb.match(form, "ai6", rounds=200, seed=1).count for form in forms] == [expected] * 7


def test_a_function_sees_what_a_bot_is_sent(write):
    write(
        "bot.py",
        "import sys\nfor line in sys.stdin: print(__import__('json').loads(line)['legal'][0])",
    )
    for game, opponent in [("reversi:4", "random"), ("connect4", "safe"), ("domemo", "possible")]:
        seen = []

        def first(position, seen=seen):
            seen.append(position)
            return position.legal[0]

        options = {"game": game, "rounds": 3, "seed": 1, "threads": 1}
        own = tb.match({"a": first}, opponent, **options)
        assert own == tb.match("a=cmd:python3 bot.py", opponent, bot_log="log", **options)
        with open("log") as log:
            sent = set(re.findall(r'"seed":(\d+)', log.read()))
        assert {str(position.seed) for position in seen} == sent - {"0"}


def test_changing_the_argument_harms_nothing():
    def vandal(position):
        legal = list(position.legal)
        position.legal.clear()
        return legal

    for game in ["ttt", "domemo"]:
        options = {"game": game, "rounds": 20, "seed": 1}
        assert tb.match({"a": vandal}, "random", **options) == tb.match(
            {"a": anything}, "random", **options
        )


COMMANDS = [
    lambda f: tb.match(f, "ai2", rounds=300),
    lambda f: tb.tournament(f, "ai2", "ai6", exact=True),
    lambda f: tb.tournament(gauntlet=f, game="reversi", rounds=1),
    lambda f: tb.audit(f),
    lambda f: tb.audit("ai6", against=f),
    lambda f: tb.audit(f, game="connect4", sample=50, questions=100),
    lambda f: tb.analyze(f),
    lambda f: tb.policy(f),
    lambda f: tb.explore(f),
]


@pytest.mark.parametrize("run", COMMANDS)
def test_a_function_runs_on_the_callers_thread_and_raises_as_itself(run):
    threads = set()
    run(lambda position: threads.add(threading.get_ident()) or position.legal)
    assert threads == {threading.get_ident()}

    def broken(position):
        raise LookupError("mine")

    with pytest.raises(LookupError, match="mine") as caught:
        run(broken)
    assert "tttbench.position(" in caught.value.__notes__[0]
    assert traceback.extract_tb(caught.tb)[-1].name == "broken"


@pytest.mark.parametrize(
    ("returned", "message"),
    [
        (None, "no `return`.*such as 'a1'"),
        ((1, 1), "style cs50"),
        ([], "has no move"),
        (True, "is no move"),
        (4.0, "is no move"),
        (9, "the legal actions are 0, 1"),
        (-(10**30), "is not legal"),
        ("\ud800", "is not legal"),
        ({"a1": float("nan")}, "weight"),
        ({"a1": -1}, "weight"),
        ({"a1": 0}, "has no move"),
    ],
)
def test_a_wrong_return_value_is_explained(returned, message):
    with pytest.raises(tb.Error, match="(?s)" + message):
        tb.match(lambda position: returned, "ai2")


def test_only_a_function_that_reads_the_moves_is_asked_after_every_history():
    def perfect(position):
        return [
            move for move in position.legal if position.play(move).value() != "win"
        ] or position.legal

    blind = tb.audit(perfect, require="never-loses")
    seeing = tb.audit(lambda it: it.moves is None or perfect(it), require="never-loses")
    assert blind.evidence == seeing.evidence == "every-history"
    assert blind.verdict == seeing.verdict == "pass" and 2 * blind.questions < seeing.questions

    def slips_once(position):
        return "c3" if position.moves == ["c1", "b2", "a1"] else perfect(position)

    assert tb.audit(slips_once, require="never-loses").verdict == "fail"


def test_a_memory_that_cannot_be_reset_is_noticed():
    def fickle(position):
        mark = Path("".join(position.board) + "!")
        is_new = not mark.exists()
        mark.touch()
        return position.legal[0 if is_new else -1]

    assert tb.audit(fickle).method == "estimated"


@pytest.mark.parametrize(
    "run",
    [
        lambda: tb.match("ai2", "ai2", rounds=10**12),
        lambda: tb.match(anything, "ai2", rounds=10**12),
        lambda: tb.match(anything, "alphabeta:depth=30", game="reversi"),
        lambda: tb.perft(30, game="reversi"),
        lambda: tb.solve(game="connect4:8,7", threads=1, memory="64M"),
        lambda: tb.position("connect4:6,7").value(),
    ],
)
def test_ctrl_c_is_a_keyboard_interrupt(run):
    # The timer runs only if the work has let go of the interpreter.
    threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        run()


def test_commands_nest_but_not_without_end():
    assert tb.match(lambda it: tb.solve(it).best, "ai2", rounds=5).count.total.lose == 0

    def endless(position):
        return tb.match(endless, "ai2")

    with pytest.raises(tb.Error, match="nested"):
        endless(None)
