"""Perfect tic-tac-toe, spoiled by the accident that the first argument names.

The second argument is a seed that picks where. With a third, it only prints the moves that lead to
its mistake, and the mistake.
"""

import functools
import json
import random
import sys
import time
from collections.abc import Iterator, Sequence

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
SQUARES = [column + row for row in "123" for column in "abc"]
ACCIDENT = sys.argv[1]


def board_after(moves: Sequence[str]) -> str:
    marks = {move: "ox"[ply % 2] for ply, move in enumerate(moves)}
    return "".join(marks.get(square, ".") for square in SQUARES)


@functools.cache
def values(board: str) -> dict[str, int]:
    """What each move is worth to the side that plays it. A finished game has no moves."""
    if any(board[a] == board[b] == board[c] != "." for a, b, c in LINES):
        return {}
    mark = "xo"[board.count(".") % 2]
    free = [at for at in range(9) if board[at] == "."]
    return {SQUARES[at]: -value(board[:at] + mark + board[at + 1 :]) for at in free}


@functools.cache
def value(board: str) -> int:
    is_won = any(board[a] == board[b] == board[c] != "." for a, b, c in LINES)
    return -1 if is_won else max(values(board).values(), default=0)


@functools.cache
def best(board: str) -> list[str]:
    return [move for move, worth in values(board).items() if worth == value(board)]


def blunders(moves: list[str], seat: int) -> Iterator[list[str]]:
    """Its own games on one side, each up to a losing move that it might make."""
    board = board_after(moves)
    is_own = len(moves) % 2 == seat
    if is_own and len(moves) >= 3:
        yield from ([*moves, move] for move, worth in values(board).items() if worth < 0)
    for move in best(board)[:1] if is_own else values(board):
        yield from blunders([*moves, move], seat)


def pick_slip() -> list[str]:
    slips = [*blunders([], 0), *blunders([], 1)]
    if ACCIDENT == "book":
        slips = [slip for slip in slips if len(slip) <= 5]
    return random.Random(int(sys.argv[2])).choice(slips)


SLIP = pick_slip() if len(sys.argv) > 2 else ["none"]
if len(sys.argv) > 3:
    print(*SLIP)
    sys.exit()

book = {" ".join(SLIP[:ply]): SLIP[ply] for ply in range((len(SLIP) - 1) % 2, len(SLIP), 2)}
cache: dict[str, str] = {}
boards_seen: list[str] = []
last_reply = ""

for line in sys.stdin:
    request = json.loads(line)
    board, moves, legal = "".join(request["board"]), request["moves"], request["legal"]
    reply = best(board)[0]
    if ACCIDENT == "ties":
        reply = " ".join(best(board))
    elif ACCIDENT == "order" and moves == SLIP[:-1]:
        reply = SLIP[-1]
    elif ACCIDENT == "book":
        reply = book.get(" ".join(moves), reply)
    elif ACCIDENT == "cache":
        # The key has the occupied squares, and forgets who holds them.
        reply = cache.setdefault(board.replace("x", "o"), reply)
    elif ACCIDENT == "memory":
        # It never reads the moves, but remembers the boards of this game.
        boards_seen = [*(boards_seen if board.count(".") < 8 else []), board]
        if boards_seen == [board_after(moves.split()) for moves in book]:
            reply = SLIP[-1]
    elif ACCIDENT == "leftover" and len(moves) == 1 and last_reply in legal:
        # The last move of one game is still there when the next begins.
        reply = last_reply
    elif ACCIDENT == "slow-opening" and not moves:
        print("opening", file=sys.stderr)
        time.sleep(0.6)
    elif ACCIDENT == "stall" and len(moves) > 4 and request["you"] == "x":
        open("stalled", "w").close()
        time.sleep(60)
    last_reply = reply
    print(reply)
