"""A Connect Four bot that wins or blocks if it can. Its argument plants a bug or a quirk."""

import json
import random
import sys
import time
from pathlib import Path

BUG = sys.argv[1]
STEPS = [(0, 1), (1, 0), (1, 1)] + ([] if BUG == "diagonal" else [(-1, 1)])


def completes(board: list[str], column: int, mark: str) -> bool:
    row = max(row for row in range(6) if board[row][column] == ".")

    def run(down: int, across: int) -> int:
        top = 1 if BUG == "centre-top" and down and across else 0
        y, x, length = row + down, column + across, 0
        while (
            top <= y < 6 and 0 <= x < (6 if BUG == "edge" and across else 7) and board[y][x] == mark
        ):
            y, x, length = y + down, x + across, length + 1
        return length

    return any(run(down, across) + run(-down, -across) >= 3 for down, across in STEPS)


for line in sys.stdin:
    request = json.loads(line)
    board, legal, stones = request["board"], request["legal"], len(request["moves"] or [])
    own, other = "ox" if stones % 2 == 0 else "xo"
    wins, blocks = ([m for m in legal if completes(board, int(m) - 1, k)] for k in (own, other))
    moves = wins or blocks or legal
    if BUG == "always-o" and own == "x":
        moves = blocks or legal
    if BUG.startswith("centre"):
        moves = sorted(moves, key=lambda move: abs(int(move) - 4))
    if BUG == "rare-slip" and random.Random(request["seed"]).random() < 0.005:
        moves = legal
    if BUG == "sign":
        moves = [move for move in legal if move not in wins] or legal
    if BUG == "first-only" and own == "x" and request["game_id"] > 0:
        sys.exit("asked about the wrong side")
    if BUG == "stall" and request["game_id"] == 30:
        Path("stalled").touch()
        time.sleep(5)
    if BUG == "late-slip" and stones >= 30:
        print("9")
    elif BUG == "seeded":
        print(random.Random(request["seed"]).choice(moves))
    elif BUG == "tied":
        print(" ".join(moves))
    elif BUG == "weights":
        print(" ".join(f"{move}:{9 if move == moves[0] else 1}" for move in legal))
    else:
        print(moves[0])
