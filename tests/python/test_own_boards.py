"""The style `board` as it is declared. `test_inference.py` has what is left to infer."""

# ruff: noqa: E501

import re

import numpy
import pytest

import tttbench as tb

MARKS = {"first": "X", "second": "O"}
TTT, DROP = ("ttt", "a1 c1 b2"), ("connect4:4,4", "1 1 4")


def moves_of(player, game="ttt", moves=""):
    return tb.analyze(player, game=game, moves=moves, seed=1).candidates


@pytest.mark.parametrize(
    ("start", "layout", "arguments", "board", "returned", "move"),
    [
        (TTT, "rows", {"move": "row,column"}, [["X", "-", "O"], ["-", "X", "-"], ["-", "-", "-"]], [2, 0, 99], "a3"),
        (TTT, "rows", {"move": "x,y", "base": 1, "bottom_up": True}, [["-", "-", "-"], ["-", "X", "-"], ["X", "-", "O"]], (2, 1), "b3"),
        (TTT, "columns", {"move": "x,y"}, [["X", "-", "-"], ["-", "X", "-"], ["O", "-", "-"]], (1, 0), "b1"),
        (TTT, "flat", {"move": "index", "base": 1, "slot0": "#"}, list("#X-O-X----"), 2, "b1"),
        (TTT, "flat", {"move": "index", "base": 1, "empty": "number"}, ["X", 2, "O", 4, "X", 6, 7, 8, 9], 9, "c3"),
        (TTT, "flat", {"move": "index", "empty": list("123456789")}, list("X2O4X6789"), "8", "c3"),
        (TTT, "string", {"move": "index", "border": "?"}, "??????X-O??-X-??---??????", 16, "a3"),
        (TTT, "string", {"move": "board"}, "X-O-X----", "X-O-XO---", "c2"),
        (TTT, "dict", {"move": "square", "base": 1}, dict(enumerate("X-O-X----", 1)), "A2", "a2"),
        (TTT, "dict", {"move": "index", "keys": list("qweasdzxc")}, dict(zip("qweasdzxc", "X-O-X----", strict=True)), "z", "a3"),
        (TTT, "pairs", {"move": "row,column"}, {divmod(at, 3): it for at, it in enumerate("X-O-X----")}, {"row": 1, "col": 2}, "c2"),
        (TTT, "stones", {"move": "x,y", "first": 0, "second": 1}, [[(0, 0), (1, 1)], [(2, 0)]], (0, 2), "a3"),
        (DROP, "rows", {"move": "column", "bottom_up": True}, [list("X--X"), list("O---"), list("----"), list("----")], 1, "2"),
        (DROP, "rows", {"move": "row,column", "bottom_up": False}, [list("----"), list("----"), list("O---"), list("X--X")], (2, 3), "4"),
        (DROP, "stacks", {"move": "column", "base": 1}, [["X", "O"], [], [], ["X"]], 3, "3"),
    ],
)  # fmt: skip
def test_each_layout_shows_the_position_and_reads_the_move(
    start, layout, arguments, board, returned, move
):
    seen = []

    def ai(board, me):
        seen.append((board, me))
        return returned

    shape = tb.Board(layout, **{"empty": "-", "base": 0, **MARKS, **arguments})
    assert moves_of(tb.player(ai, style=shape), *start) == [move]
    assert seen[-1] == (board, arguments.get("second", "O"))


def test_black_moves_first_in_reversi():
    def ai(board, me):
        assert (me, board) == ("B", ".....WB..BW.....")
        return "b1"

    shape = tb.Board("string", empty=".", first="B", second="W", move="square")
    assert moves_of(tb.player(ai, style=shape), "reversi:4") == ["b1"]


def test_an_ai_with_one_mark_has_it_on_both_sides_of_an_array():
    def ai(board):
        assert isinstance(board, numpy.ndarray) and 0 <= (board == 1).sum() - (board == 2).sum() < 2
        return numpy.argwhere(board == 0)[0]

    shape = tb.Board("rows", array=True, empty=0, me=2, opponent=1, base=0, move="row,column")
    first_free = [tb.player(ai, style=shape), lambda position: position.legal[0]]
    one, other = (tb.match(it, "random", rounds=20, seed=1).count for it in first_free)
    assert one == other


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"layout": "grid"}, "layout of a Board is one of 'rows'"),
        ({"base": 2}, "base of a Board is one of 0, 1, not 2"),
        ({"me": 1, "first": 2}, "but not both"),
        ({"me": 0, "empty": 0}, "must differ"),
        ({"layout": "dict", "array": True}, "has no array"),
        ({"layout": "string", "empty": ""}, "one character"),
        ({"rows": 3}, "no argument rows"),
    ],
)
def test_a_board_that_makes_no_sense_is_refused(arguments, message):
    with pytest.raises(tb.Error, match=re.escape(message)):
        tb.Board(**arguments)


FLAT = "Board('flat', empty=' ', me='O', opponent='X', base=0, move='index')"


def test_a_global_board_is_filled_in_place_and_a_stone_outranks_what_is_returned(write):
    write(
        "ai.py",
        """
        import time
        cells = [" "] * 9
        same = cells
        def turn():
            time.sleep(1000)
            assert "board" not in globals() and "me" not in globals() and cells is same
            cells[max(at for at in range(9) if same[at] == " ")] = "O"
            if cells.count("O") > 1:
                exit()
            return 0
        """,
    )
    assert moves_of(f"board:ai.py:{FLAT}; turn()", moves="c3") == ["b3"]
    assert moves_of(f"board:ai.py:{FLAT}; turn()", moves="a1 c3 b1") == ["b3"]


def test_assignments_reach_the_file_and_its_own_names_win(write):
    write(
        "ai.py",
        """
        opponent = None
        class Board:
            def free(self): return [at for at, it in enumerate(self.cells) if it == " "]
        def moves(): return mine.free()[opponent == "X"]
        """,
    )
    code = f"opponent = opponent; mine = Board(); mine.cells = tb.{FLAT}; moves()"
    assert moves_of(f"board:ai.py:{code}", moves="a1") == ["c1"]


def test_replay_and_moves_use_the_coordinates_of_the_file(write):
    write(
        "ai.py",
        """
        class Game:
            def __init__(self): self.log = []
            def put(self, piece, x, y): self.log.append((x, y, piece))
            def skip(self): self.log.append(None)
        def answer(game, moves, position):
            assert game.log == [(2, 1, "B"), (3, 1, "W"), (4, 1, "B"), (1, 1, "W"), None][:len(position.moves)], game.log
            assert moves == [it[:2] for it in game.log if it]
            return position.legal[0]
        """,
    )
    shape = "Board('columns', empty=0, first='B', second='W', base=1, move='x,y')"
    call = "word = answer(replay(Game(), 'put', 'skip'), moves, position)"
    player = f"board:ai.py:{shape}; {call}; ord(word[0]) - 96, int(word[1])"
    assert moves_of(player, "reversi:4", "b1 c1 d1 a1")


def test_what_is_set_for_each_question_is_no_state_but_a_counter_is(write):
    write(
        "ai.py",
        """
        board, turns = [" "] * 9, 0
        def first():
            board[board.index(" ")] = mark
        def counting():
            global turns
            turns += 1
            assert turns == board.count("O") + 1
            return board.index(" ")
        """,
    )
    plain = tb.audit(
        f"board:ai.py:{FLAT}; mark = me; first()", side="second", moves="b2 a1 c3 a3 a2"
    )
    assert "state" not in str(plain)
    counting = tb.match(f"board:ai.py:{FLAT}; counting()", "random", rounds=20, seed=1)
    assert not counting.forfeits


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("return 0", "it returned 0, which is not legal"),
        ("return [1, 2]", "which is no move"),
        ("board[1] = board[2] = 'O'", "it returned None"),
    ],
)
def test_a_bad_move_is_shown_in_the_terms_of_the_file(body, message):
    names = {}
    exec(f"def ai(board): {body}", names)
    with pytest.raises(tb.Error, match=re.escape(message)):
        moves_of(tb.player(names["ai"], style=eval(f"tb.{FLAT}")), moves="a1")


def test_a_shape_is_part_of_what_shards_must_agree_on():
    def ai(board):
        return board.index(" ")

    def shard(number, **marks):
        player = tb.player(ai, style=tb.Board("flat", empty=" ", base=0, move="index", **marks))
        return tb.match(player, "random", rounds=4, seed=1, shard=(number, 2))

    assert tb.merge(shard(1, **MARKS), shard(2, **MARKS)).rounds == 4
    with pytest.raises(tb.Error):
        tb.merge(shard(1, **MARKS), shard(2, me="X", opponent="O"))
