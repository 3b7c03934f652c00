"""What is inferred of a file's board, style and function, and what is refused."""

# ruff: noqa: E501

import re
import textwrap

import pytest

import tttbench as tb

# It wins if it can, else blocks, else takes the first free square. `cells` is a flat list.
RULES = """
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
def rule(cells, free, own, other):
    for wanted in (own, other):
        for at in free:
            if any(at in it and all(cells[n] == wanted for n in it if n != at) for it in LINES):
                return at
    return free[0]
"""
FLAT = """
def best_move(board):
    return rule(board, [at for at in range(9) if board[at] == " "], "O", "X")
"""
LOOP = """
board = [" "] * 9
while True:
    board[int(input())] = "X"
    move = best_move(board)
    board[move] = "O"
"""
DROP = """
import numpy as np
ROWS, COLUMNS, PLAYER, AI, PLAYER_PIECE, AI_PIECE = 6, 7, 0, 1, 1, 2
def create_board(): return np.zeros((ROWS, COLUMNS))
def has_won(board, piece):
    own = board == piece
    return any(
        np.all([own[n * dy:ROWS - (3 - n) * dy, (n if dx > 0 else 3 - n) * abs(dx):][:, :COLUMNS - 3 * abs(dx)] for n in range(4)], 0).any()
        for dy, dx in ((0, 1), (1, 0), (1, 1), (1, -1))
    )
def search(board, depth):
    free = [column for column in range(COLUMNS) if board[ROWS - 1][column] == 0]
    for piece in (AI_PIECE, PLAYER_PIECE):
        for column in free:
            after = board.copy()
            after[list(board[:, column]).index(0)][column] = piece
            if has_won(after, piece):
                return column, depth
    return free[0], 0
board = create_board()
while True:
    input()
    column, score = search(board, 2)
    board[np.argmax(board[:, column] == 0), column] = AI_PIECE
"""
FLIP = """
BLACK, WHITE, EMPTY, OUTER = "@", "o", ".", "?"
def new_board():
    return [EMPTY if 0 < at % 10 < 9 and 10 < at < 90 else OUTER for at in range(100)]
def flips(board, at, player, step):
    end = at + step
    while board[end] == (WHITE if player == BLACK else BLACK):
        end += step
    return end != at + step and board[end] == player
def strategy(player, board):
    free = (at for at in range(100) if board[at] == EMPTY)
    return next(at for at in free if any(flips(board, at, player, it) for it in (1, 9, 10, 11, -1, -9, -10, -11)))
"""


@pytest.fixture
def read(write):
    def read(*sources, player="ai.py", game="ttt"):
        write("ai.py", RULES + "".join(map(textwrap.dedent, sources)))
        result = tb.analyze(f"ai={player}", game=game, seed=1).to_dict()
        return {**result["reading"]["ai"], "note": " ".join(result["notes"])}

    return read


def refusal(read, *sources, **options):
    with pytest.raises(tb.Error) as error:
        read(*sources, **options)
    return str(error.value)


@pytest.mark.parametrize(
    ("source", "game", "spec"),
    [
        (FLAT + LOOP, "ttt", "Board('flat', empty=' ', me='O', opponent='X', base=0, move='index'); best_move(board)"),
        (DROP, "connect4", "Board('rows', array=True, bottom_up=True, empty=0, me=2, opponent=1, base=0, move='column'); search(board, 2)[0]"),
        (FLIP, "reversi", "Board('flat', border='?', empty='.', first='@', second='o', base=0, move='index'); strategy(me, board)"),
        (
            """
            def computer_move(board, letter):
                return 1 + rule(board[1:], [at for at in range(9) if board[at + 1] == " "], letter, "X" if letter == "O" else "O")
            def main():
                board, letter = [" "] * 10, input()
                board[int(input())] = "X" if letter == "O" else "O"
                board[computer_move(board, letter)] = letter
            """,
            "ttt", "Board('flat', slot0=' ', empty=' ', first='X', second='O', base=1, move='index'); computer_move(board, me)",
        ),
        (
            """
            board = {at: " " for at in range(1, 10)}
            def put(at, letter): board[at] = letter
            def player_move(): put(int(input()), "O")
            def comp_move():
                put(1 + rule(list(board.values()), [at - 1 for at in board if board[at] == " "], "X", "O"), "X")
            """,
            "ttt", "Board('dict', empty=' ', me='X', opponent='O', base=1, move='board'); comp_move()",
        ),
        (
            """
            class Game:
                def __init__(self): self.squares = [[0] * 3 for _ in range(3)]
                def mark(self, row, col, player): self.squares[row][col] = player
            class Computer:
                def __init__(self, player): self.player = player
                def choose(self, game):
                    cells = sum(game.squares, [])
                    return {"score": 0, "at": divmod(rule(cells, [at for at in range(9) if not cells[at]], self.player, -self.player), 3)}
            def main():
                game, computer = Game(), Computer(-1)
                game.mark(int(input()), int(input()), 1)
                row, col = computer.choose(game)["at"]
                game.mark(row, col, computer.player)
            """,
            "ttt", "Board('rows', empty=0, me=-1, opponent=1, base=0, move='row,column'); computer = Computer(-1); game = Game(); game.squares = board; computer.choose(game)['at']",
        ),
        (
            """
            import tkinter as tk
            buttons = [tk.Button(text="") for _ in range(9)]
            def ai_turn():
                free = [at for at in range(9) if buttons[at]["text"] == ""]
                buttons[rule([it["text"] for it in buttons], free, "O", "X")].config(text="O")
            tk.mainloop()
            """,
            "ttt", "Board('flat', empty='', me='O', opponent='X', move='board'); ai_turn()",
        ),
    ],
    ids=["loop", "numpy", "frame", "slot0", "dict", "classes", "tk"],
)  # fmt: skip
def test_a_bare_file_is_read_and_the_stated_spec_is_read_the_same(read, source, game, spec):
    reading = read(source, game=game)
    assert reading["spec"] == f"board:ai.py:{spec}" and reading["spec"] in reading["note"]
    assert reading["board"] in spec and "skill" not in reading["note"]
    assert read(source, player=reading["spec"], game=game)["spec"] == reading["spec"]


def test_a_read_file_plays_the_games_of_its_function(write):
    write("ai.py", RULES + FLAT + LOOP)
    names = {}
    exec(RULES + FLAT, names)

    def glue(position):
        marks = {position.you: "O", ".": " "}
        return names["best_move"]([marks.get(it, "X") for it in "".join(position.board)])

    players = ["ai.py", "board:ai.py:best_move", glue, tb.player(names["best_move"], "board")]
    first, *others = (tb.match(it, "random", rounds=50, seed=1).count for it in players)
    assert others == [first] * 3


def test_the_mark_that_the_file_names_holds_though_the_other_plays_better(read):
    reading = read(FLAT.replace('"O", "X"', '"X", "O"'), LOOP)
    assert "me='O'" in reading["board"] and "With the marks swapped it finds 12" in reading["note"]


@pytest.mark.parametrize(
    ("source", "setting"),
    [
        ("hard = False\ndef computer(b): return best_move(b) if hard else b.index(' ')\nif __name__ == '__main__':\n hard = True", "hard = True"),
        ("hard = False\ndef computer(b): return best_move(b) if hard else b.index(' ')\ndef main():\n global hard\n hard = True", "hard = True"),
        ("depth = 1\ndef computer(b): return best_move(b) if depth > 1 else b.index(' ')\nif input(): depth = 5", "depth = 5"),
        ("nodes = 1\ndef computer(b): return best_move(b) if nodes > 1 else b.index(' ')\nif __name__ == '__main__':\n nodes = 50", "nodes = 50"),
        ("import types\nconfig = types.SimpleNamespace(hard=False)\ndef computer(b): return best_move(b) if config.hard else b.index(' ')\ndef main(): config.hard = True", "config.hard = True"),
        ("class Bot:\n def __init__(self): self.hard = False\n def move(self, b): return best_move(b) if self.hard else b.index(' ')\ndef main():\n bot = Bot()\n bot.hard = True\n board[bot.move(board)] = 'O'", "bot.hard = True"),
        ("class Bot:\n def __init__(self): self.hard = False\n def move(self, b): return best_move(b) if self.hard else b.index(' ')\nclass App:\n def __init__(self):\n  self.bot = Bot()\n  self.bot.hard = True", "bot.hard = True"),
        ("class Game:\n def __init__(self): self.hard, self.board = False, [' '] * 9\n def put(self, at, mark): self.board[at] = mark\n def computer(self): return best_move(self.board) if self.hard else self.board.index(' ')\ndef main():\n game = Game()\n game.hard = True\n game.put(game.computer(), 'O')", "game.hard = True"),
    ],
    ids=["guard", "main", "asked", "number", "namespace", "attribute", "constructor", "replayed"],
)  # fmt: skip
def test_a_setting_that_is_not_run_is_named_with_a_spec_that_makes_it(read, source, setting):
    message = refusal(read, FLAT, "board = [' '] * 9\n", source)
    spec = re.findall(r'"(board:ai.py:.*)"', message)[0]
    assert setting in spec and tb.analyze(spec, moves="a3 a1 b3").candidates == ["c3"]


@pytest.mark.parametrize(
    ("returned", "use", "shown"),
    [
        ("at + 1", "board[computer(board)] = 'O'", "base=0"),
        ("at", "board[computer(board) - 1] = 'O'", "base=1"),
        ("at + 1", "move = computer(board); put(move, 'O')", "base=0"),
        ("at % 3, at // 3", "r, c = computer(board); board[3 * r + c] = 'O'", "'row,column'"),
    ],
)
def test_a_move_means_what_the_files_own_game_makes_of_it(read, returned, use, shown):
    def source(returned):
        return f"""
        board = [" "] * 9
        def put(at, mark): board[at] = mark
        def computer(board):
            at = best_move(board)
            return {returned}
        while True:
            board[int(input())] = "X"
            {use}
        """

    message = refusal(read, FLAT, source(returned))
    assert shown in message and "is not legal" in message
    mended = {"base=0": "at", "base=1": "at + 1", "'row,column'": "divmod(at, 3)"}[shown]
    assert shown in read(FLAT, source(mended))["board"]


def test_constants_name_the_mark_of_a_file_without_a_game(read):
    swapped = FLAT.replace('"O", "X"', "HUMAN, COMPUTER")
    reading = read("COMPUTER, HUMAN, board = 'O', 'X', [' '] * 9", swapped)
    assert "me='O'" in reading["board"] and "With the marks swapped" in reading["note"]


@pytest.mark.parametrize("use", ["drop(board, ai(board), AI)", "pass"])
@pytest.mark.parametrize(("lowest", "bottom_up"), [("max", False), ("min", True)])
def test_the_files_own_drop_shows_which_row_is_the_lowest(read, use, lowest, bottom_up):
    source = f"""
    AI, HUMAN, board = 2, 1, [[0] * 7 for _ in range(6)]
    def drop(board, col, piece):
        board[{lowest}(r for r in range(6) if board[r][col] == 0)][col] = piece
    def ai(board):
        free = [c for c in range(7) if any(row[c] == 0 for row in board)]
        return max(free, key=lambda c: (board[0][c] == AI, board[1][c] == HUMAN))
    while True:
        drop(board, int(input()), HUMAN)
        {use}
    """
    assert f"bottom_up={bottom_up}" in read(source, game="connect4")["board"]


def test_a_class_of_an_imported_module_is_named_with_that_module(read, write):
    write("brain.py", "class Bot:\n def best_move(self, board): return board.index(' ')")
    spec = read("import brain\nboard = [' '] * 9")["spec"]
    assert spec.endswith("bot = brain.Bot(); bot.best_move(board)")


def test_a_size_that_only_constants_give_is_named(read):
    source = "ROWS, COLS = 7, 8\ndef best_move(board): return board[0].index(0, COLS - 1)"
    assert "--game connect4:8,7" in refusal(read, source, game="connect4")


def test_the_nearest_reading_is_an_array_if_the_file_indexes_one(read):
    source = "import numpy\ndef best_move(board): return board[0, 9]"
    assert "array=True" in refusal(read, source)


def test_the_report_says_when_only_skill_decides(read):
    reading = read(FLAT, "board = [' '] * 9")
    assert "me='O'" in reading["board"] and "Only its skill shows which mark" in reading["note"]


def test_a_function_that_counts_the_stones_gets_the_marks_of_the_sides(read):
    counting = FLAT.replace('"O", "X"', '*("XO" if board.count("X") == board.count("O") else "OX")')
    assert "first='X', second='O'" in read(counting, LOOP)["board"]


def test_a_function_that_is_given_its_mark_is_judged_with_both(read):
    ignoring = FLAT.replace("(board)", "(board, player)")
    assert "me='O'" in read(ignoring, "board = [' '] * 9")["board"]
    only_for_o = ignoring.replace('== " "]', '== " " and board[at] != player]')
    assert "first='X'" in read(only_for_o, "board = [' '] * 9")["board"]
    assert tb.analyze("ai.py", moves="a1 a2 b1 b2").candidates == ["c2"]


def test_readings_that_play_differently_and_equally_badly_are_refused(read):
    message = refusal(
        read,
        """
        board = [" "] * 9
        def best_move(board):
            free = [at for at in range(9) if board[at] == " "]
            return free[sum(at for at in range(9) if board[at] == "X" or board[at] != "O" and 0) % len(free)]
        """,
    )
    specs = re.findall(r'"(board:ai.py:.*)"', message)
    assert len(specs) > 1 and tb.analyze(specs[1]).candidates


@pytest.mark.parametrize(
    ("sources", "game", "parts"),
    [
        ([FLAT.replace("range(9)", "range(nine)"), LOOP], "ttt", ["NameError", 'File "ai.py", line 10']),
        ([FLAT.replace('== " "', '== ""'), LOOP], "ttt", ["IndexError", "line 7", "Write the call"]),
        ([FLAT.replace("    return", "    if count > 3: return 0\n    return"), "count = 0", LOOP, "\nwhile True: count += int(input())"], "ttt", ["count, which line", "count = ...; best_move(board)"]),
        ([FLAT.replace("(board)", "(board, depth)"), "board = [' '] * 9"], "ttt", ["for depth", '"board:ai.py:best_move(board, 2)"']),
        ([FLAT, FLAT.replace("best", "other_best"), "board = [' '] * 9"], "ttt", ["several of its functions", "other_best_move(board)"]),
        ([DROP], "ttt", ["6 by 7", "--game connect4"]),
        ([FLAT, LOOP], "gomoku", ["3 by 3", "--game ttt"]),
        (["import json, sys\nfor line in sys.stdin: print('a1')"], "ttt", ['"cmd:python3 ai.py"']),
    ],
    ids=["own-fault", "bug", "forgotten", "depth", "several", "larger", "smaller", "bot"],
)  # fmt: skip
def test_a_refusal_says_what_to_do(read, sources, game, parts):
    message = refusal(read, *sources, game=game)
    assert [it for it in parts if it not in message] == [], message


def test_marks_that_cannot_be_found_are_not_made_up(read):
    hidden = FLAT.replace('"O", "X"', '*"♥♠"')
    assert "does not show which marks" in refusal(read, hidden, "board = [' '] * 9")
    declared = "board:ai.py:best_move(Board(me='♥', opponent='♠'))"
    assert "'flat'" in read(hidden, "board = [' '] * 9", player=declared)["board"]
    assert "did you mean best_move?" in refusal(read, FLAT, player="board:ai.py:bestmove(board)")


def test_a_helper_is_not_taken_for_an_ai_that_fails(read):
    source = """
    import random
    board = [" "] * 9
    def random_move(board): return random.choice([at for at in range(9) if board[at] == " "])
    def computer_move(board): return 4 if board[0] == "X" or board[0] == "O" else random_move(board)
    """
    assert "The likeliest is computer_move" in refusal(read, source)


def test_a_window_that_clears_its_board_after_a_win_is_not_read_with_marks_that_never_win(read):
    source = """
    board, current_player = [" "] * 9, "X"
    def reset(): board[:] = [" "] * 9
    def put(at):
        global current_player
        board[at] = current_player
        if any(all(board[n] == current_player for n in it) for it in LINES):
            reset()
        current_player = "O" if current_player == "X" else "X"
    def computer_turn(): put(rule(board, [at for at in range(9) if board[at] == " "], "O", "X"))
    def click(at):
        put(at)
        if current_player == "O":
            computer_turn()
    """
    spec = read(source)["spec"]
    assert "me='O'" in spec and "current_player = me; reset = lambda" in spec
    assert "which mark it gives" in refusal(
        read, source.replace('if current_player == "O"', "if at")
    )


def test_an_object_with_more_than_a_board_is_replayed(read):
    source = """
    class Game:
        def __init__(self): self.cells, self.free, self.turn = [0] * 9, list(range(9)), 1
        def make_move(self, at):
            self.cells[at], self.turn = self.turn, 3 - self.turn
            self.free.remove(at)
    def best_move(game): return rule(game.cells, game.free, game.turn, 3 - game.turn)
    def main():
        game = Game()
        game.make_move(int(input()))
        game.make_move(best_move(game))
    """
    assert "game = replay(Game(), 'make_move'); best_move(game)" in read(source)["spec"]
    one_sided = source.replace("game.turn, 3 - game.turn", "2, 1")
    assert "it plays poorly" in refusal(read, one_sided)


def test_no_function_that_writes_a_file_is_tried(read, tmp_path):
    read(
        FLAT, "def best_ai_log(board): open('log.txt', 'w')", LOOP.replace("move = b", "move =  b")
    )
    assert [it.name for it in tmp_path.iterdir()] == ["ai.py"]


@pytest.mark.parametrize(
    ("source", "game", "spec"),
    [
        ("def helper(cells): return cells[0]\ndef mine(position): return helper(position.legal)", "ttt", "py:ai.py:mine"),
        ("def player(b): return 'X'\nactions = result = terminal = player\ndef minimax(board): return 0, 0", "ttt", "cs50:ai.py:minimax"),
        ("def ai(mb): return mb.calc_legal_moves()", "ttt", "series:ai.py:ai"),
        ("def free(obs): return 0\ndef agent(obs, config): return free(obs)", "connect4", "kaggle:ai.py:agent"),
        ("def policy(observation): return observation['action_mask'].argmax()", "ttt", "pettingzoo:ai.py:policy"),
    ],
)  # fmt: skip
def test_a_bare_file_of_a_framework_gets_its_style(read, source, game, spec):
    assert read(source, game=game)["spec"] == spec


def test_probes_leave_no_trace_in_the_state_of_a_function():
    values, turns = {}, []

    def ai(board):
        turns.append(1)
        assert len(turns) < 6
        return values.setdefault(str(board), board.index(" "))

    assert tb.match(tb.player(ai, "board"), "random", rounds=3, seed=1).rounds == 3
    assert turns == [] and values == {}


def test_a_reading_under_which_a_function_never_returns_is_dropped(monkeypatch):
    monkeypatch.setattr("tttbench._adapter.board.contest.LIMITS", (0.2, 2))

    def ai(board):
        while True:
            for column in range(7):
                try:
                    if board[5][column] == 0:
                        return column
                except Exception:
                    continue

    shape = tb.Board("rows", empty=0, me=1, opponent=2)
    result = tb.analyze(tb.player(ai, style=shape), game="connect4").to_dict()
    assert "bottom_up=True" in result["reading"]["ai"]["board"]


def test_a_codingame_bot_is_told_its_prefix(write):
    write("bot.py", "while True:\n    row, column = input().split()\n    print(4, 4)")
    with pytest.raises(tb.Error, match='"codingame:python3 bot.py"'):
        tb.analyze("bot.py", game="ultimate:codingame")


def test_the_advice_to_replay_names_the_method_that_moves(write):
    source = """
        class Hands:
            def __init__(self): self.taken = []
            def take(self, square): self.taken.append(square)
            def think(self): return min(set(range(9)) - set(self.taken))
        hands = Hands()
        while True:
            hands.take(int(input("square: ")))
            hands.take(hands.think())
    """
    write("ai.py", source)
    with pytest.raises(tb.Error, match=r"replay\(Hands\(\), 'take'\)"):
        tb.analyze("ai.py")
