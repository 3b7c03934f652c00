"""Minimax as a textbook has it, with no pruning, which replies with all of its best moves.

With the argument `cached` it remembers the values that it has found, and so answers at once.
"""

import functools
import json
import sys

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def values(board: str) -> dict[int, int]:
    mark = "xo"[board.count(".") % 2]
    return {at: -value(board[:at] + mark + board[at + 1 :]) for at in range(9) if board[at] == "."}


def value(board: str) -> int:
    if any(board[a] == board[b] == board[c] != "." for a, b, c in LINES):
        return -1
    return max(values(board).values(), default=0)


if "cached" in sys.argv:
    values = functools.cache(values)

for line in sys.stdin:
    worth = values("".join(json.loads(line)["board"]))
    best = [at for at in worth if worth[at] == max(worth.values())]
    moves = ["abc"[at % 3] + str(at // 3 + 1) for at in best]
    print(*moves[: 1 if "first" in sys.argv else None])
