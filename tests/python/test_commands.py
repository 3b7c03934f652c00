import doctest
import inspect
import json
import keyword
import pickle
import re
import subprocess
import sys
from pathlib import Path

import pytest

import tttbench as tb

ROOT = Path(__file__).parents[2]


def anything(position):
    return position.legal


CALLS = {
    "match ai2 ai14 -n 50 --seed 1": lambda: tb.match("ai2", "ai14", rounds=50, seed=1),
    "match ai7 ai6 --sprt=-5,50 --seed 1": lambda: tb.match("ai7", "ai6", sprt=(-5, 50), seed=1),
    "tournament a=ai2 b=ai6 --exact": lambda: tb.tournament({"a": "ai2", "b": "ai6"}, exact=True),
    "audit ai11 --against ai6": lambda: tb.audit("ai11", against="ai6"),
    "audit ai6 --marks xo --moves b2": lambda: tb.audit("ai6", marks="xo", moves=[4]),
    "review b2 a2 a1 --time 500ms": lambda: tb.review(["b2", 3, "a1"], time=0.5),
    "solve --game connect4 --moves 4453333355 -j 1": lambda: tb.solve(
        tb.position("connect4", "4453333355"), threads=1
    ),
    "analyze ai6 --position o...x.... --seed 1": lambda: tb.analyze(
        "ai6", position=["o..", ".x.", "..."], seed=1
    ),
    "judge a1 a2 b1 b2 c1": lambda: tb.judge("a1 a2 b1 b2 c1"),
    "perft 3 --divide": lambda: tb.perft(3, divide=True),
    "rules nim:2,3 --as nim:2,3,normal": lambda: tb.rules("nim:2,3", as_="nim:2,3,normal"),
    "tree --stats": lambda: tb.tree(stats=True),
    "policy ai1": lambda: tb.policy("ai1"),
}


@pytest.mark.parametrize("line", CALLS)
def test_a_function_gives_what_its_command_prints(line, command):
    result = CALLS[line]()
    assert result.to_dict() == json.loads(command(*line.split(), "--format", "json").stdout)
    printed = command(*line.split(), "--format", "text").stdout
    assert str(result) + "\n" == printed.replace("--show N", "`show=N`")
    assert pickle.loads(pickle.dumps(result)) == result
    assert len(result.to_pandas()) > 0
    assert result._repr_html_().startswith(("<iframe", "<pre>"))


@pytest.mark.parametrize(
    "name",
    [it for it in tb.__all__ if getattr(getattr(tb, it), "__module__", "").endswith("commands")],
)
def test_a_function_has_a_keyword_for_each_flag(name, command):
    listed = re.findall(r"^  (?:-(\w), |    )--([a-z-]+)", command(name, "--help").stdout, re.M)
    flags = {flag.replace("-", "_") for _, flag in listed} - {"help", "format"}
    flags = {it + "_" * keyword.iskeyword(it) for it in flags}
    flags |= {letter for letter, _ in listed} & {"n", "j"}
    parameters = inspect.signature(getattr(tb, name)).parameters.values()
    keywords = {it.name for it in parameters if it.kind == it.KEYWORD_ONLY}
    assert keywords - {"workers"} <= flags <= {it.name for it in parameters}


def test_a_report_is_written_only_in_the_formats_that_are_read():
    result = tb.audit("ai11")
    assert result.accuracy and result.mistakes
    assert result._texts._render.cache_info().currsize == 1
    copy = pickle.loads(pickle.dumps(result))
    copy.save("copy.html")
    result.save("own.html")
    assert Path("copy.html").read_text() == Path("own.html").read_text()


def test_a_result_has_fields_and_saves_itself():
    report = tb.audit("ai11")
    assert report.accuracy.estimate == pytest.approx(2629 / 3191)
    assert report.mistakes[0].plays == report["mistakes"][0]["plays"]
    with pytest.raises(AttributeError, match="there are schema"):
        _ = report.acuracy
    report.save(Path("report.html"))
    assert "<svg" in Path("report.html").read_text()
    with pytest.raises(tb.Error, match="writes no .pdf"):
        report.save("report.pdf")
    tb.explore({"<b>mine</b>": anything}, output="page.html")
    assert (
        "mine" in Path("page.html").read_text() and "<b>mine" not in Path("page.html").read_text()
    )


def test_columns_stay_words_in_a_data_frame():
    frame = tb.audit("first", game="connect4", sample=20, questions=0).to_pandas()
    assert set(frame["plays"]) <= set("1234567")


def test_a_gate_shows_the_losing_game():
    tb.audit("ai14", require="never-loses").assert_passed()
    with pytest.raises(AssertionError, match="Shortest loss as x: a1 b2 c3"):
        tb.audit("ai11", require="never-loses").assert_passed()
    with pytest.raises(tb.Error, match="nothing could fail"):
        tb.audit("ai11").assert_passed()


def test_a_bots_fault_is_a_warning_and_fails_a_gate(write):
    write("bot.py", "import sys\nfor _ in sys.stdin: print('z9')")
    with pytest.warns(UserWarning, match="z9"):
        result = tb.match(f"cmd:{sys.executable} bot.py", "ai2", rounds=1)
    with pytest.raises(AssertionError, match="z9"):
        result.assert_passed()


def test_check_runs_python_files(write):
    write("mine.py", "def play(position): return position.legal")
    write("tttbench.toml", "[[check]]\nname = 'a'\nplayer = 'py:mine.py'\nrequire = 'never-loses'")
    assert tb.check().checks[0].verdict == "fail"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: tb.match("ai2", "ai99"), "unknown player `ai99`"),
        (lambda: tb.match("ai2", "ai2", round=3), "unexpected keyword argument .round."),
        (lambda: tb.match("ai2", "ai2", rounds=-1), "-1"),
        (lambda: tb.match("ai2", "ai2", rounds=10**40), "^rounds: "),
        (
            lambda: tb.match("ai2", "ai2", exact=True, record="r"),
            "`exact` cannot be used with `record`",
        ),
        (lambda: tb.match("ai2", "ai2", shard=(1, 2)), "`shard` needs `seed`"),
        (lambda: tb.match("ai2", "ai2", rounds=True), "^rounds: this is no switch"),
        (lambda: tb.match("ai2", "ai2", record="r", output="r"), "cannot write r: "),
        (lambda: tb.policy(["ai2", "ai6"]), "one player, not 2"),
        (lambda: tb.review(), "`moves` or `file`"),
        (lambda: tb.match("ai2", "ai2", move_time=float("nan")), "not a time"),
        (lambda: tb.match("ai2", 7), "no function"),
        (lambda: tb.match("\x000", "ai2"), "unknown player"),
        (lambda: tb.match(), "player"),
        (lambda: tb.audit("ai2", game="chess"), "unknown game"),
        (lambda: tb.audit({}), "lists no position"),
        (lambda: tb.audit({".........": 4}), "is missing"),
        (lambda: tb.perft("--help"), "--help"),
        (lambda: tb.player(anything, style="gym"), "no style"),
        (lambda: tb.match(tb.player(anything, "kaggle"), "ai2", game="ttt"), 'game="connect4"'),
        (lambda: tb.tournament("ai2", "ai6", gauntlet=True), "gauntlet takes a player"),
        (lambda: tb.position("domemo"), "no positions"),
        (lambda: tb.position("ttt", 4), "no list of moves"),
        (lambda: tb.batch(anything, size=0), "size"),
        (lambda: tb.merge(tb.perft(1)), "^result 1.json"),
    ],
)
def test_bad_input_names_its_cause(call, message):
    with pytest.raises((tb.Error, TypeError), match=message):
        call()


def test_advice_names_keywords_and_leaves_other_text_alone():
    with pytest.raises(tb.Error, match="^unknown player `--memory`"):
        tb.match("--memory", "ai2")
    tb.match("ai2", "ai2", rounds=1, record="--seed")
    with pytest.raises(tb.Error, match="^--seed exists; add `resume=True` to"):
        tb.match("ai2", "ai2", rounds=1, record="--seed")
    with pytest.raises(tb.Error, match='add `game="reversi"`'):
        tb.match("gtp:engine", "ai2")
    report = tb.audit("ai2", moves="a1 a2", require="never-loses", marks="xo")
    assert "`show=N` draws more" in str(report) and "--" not in str(report)
    assert "o is lost by force" in str(report)
    # Data is the same whoever asked for it.
    assert "x is lost by force" in report.message and "(--side first)" in report.message


def test_a_bots_warning_names_keywords(write):
    write("bot.py", "import sys\nfor _ in range(2): input(); print('a1', flush=True)\nsys.exit(1)")
    with pytest.warns(UserWarning, match="`bot_log=FILE` keeps"):
        tb.match(f"cmd:{sys.executable} bot.py", "ai14", rounds=1, seed=1)


def test_shards_of_a_function_merge_into_the_whole():
    def play(**options):
        return tb.match(anything, "ai6", rounds=90, seed=3, **options)

    play(shard="3/3").save("3.json")
    assert tb.merge([play(shard=(2, 3)), "3.json", play(shard=(1, 3))]) == play()


def test_importing_leaves_numpy_and_signals_alone():
    code = """if True:
        import signal, sys, tttbench
        tttbench.match(lambda position: position.legal, "ai2")
        assert "numpy" not in sys.modules
        signal.raise_signal(signal.SIGTERM)"""
    assert subprocess.run([sys.executable, "-c", code]).returncode == -15


def test_the_docstrings_and_the_manual_run():
    assert doctest.testmod(tb) == (0, 3)
    assert all(getattr(tb, name).__doc__ for name in tb.__all__)
    for page in ["README.md", "docs/reference/python.md", "docs/guides/network.md"]:
        names = {}
        blocks = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
        assert blocks
        for block in blocks:
            exec(block, names)


def test_a_position_keeps_its_sides_whatever_the_marks():
    board = tb.position("ttt", "ox./.../...")
    assert tb.analyze(tb.player(lambda _: (2, 2), "cs50"), moves=board).board == "ox......."
    assert tb.solve(board, marks="XO").board == "ox......."
    assert tb.solve(["x..", "...", "..."], marks="xo").board == "o........"


def test_a_failed_gate_is_false():
    assert not tb.audit("ai2", require="never-loses") and "score" in tb.match("ai2", "ai2")
    tb.judge("a1 b1 playing").assert_passed()
    with pytest.raises(tb.Error, match="nothing could fail"):
        tb.judge("a1 b1").assert_passed()


def test_settings_are_a_dict():
    result = tb.tournament(
        "ai2", "ai6", clock="5+1", set={"ai2.clock": 9}, anchor={"ai6": 1000}, rounds=2
    )
    assert (result.anchor_elo, result.time_losses) == (1000, [])


def test_a_class_of_functions_has_a_row_for_each(tmp_path):
    players = {"first": lambda it: it.legal[0], "raises": lambda it: 1 / 0, "best": "ai14"}
    with pytest.warns(UserWarning, match="raises: it raised ZeroDivisionError"):
        first, raises, best = tb.audit(players, reports=tmp_path).audits
    assert first.accuracy == tb.audit("ai1").accuracy and best.first.never_loses
    assert "ZeroDivisionError" in raises.error
    assert (tmp_path / "first.html").exists()


def test_a_class_of_one_keeps_its_error_in_its_row(tmp_path):
    with pytest.warns(UserWarning, match="it raised ZeroDivisionError"):
        (only,) = tb.audit({"raises": lambda it: 1 / 0}, reports=tmp_path).audits
    assert "ZeroDivisionError" in only.error


def test_an_exception_of_the_rival_ends_a_class():
    with pytest.raises(ZeroDivisionError):
        tb.audit({"one": "ai1", "two": "ai2"}, against=lambda it: 1 / 0)
