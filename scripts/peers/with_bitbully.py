"""Solves a file of scored positions in BitBully, and prints the seconds and their number.

With a second argument, the time for reading the file is left out.
"""

import sys
import time
from pathlib import Path

from bitbully import BitBully, Board


def main() -> None:
    solver = BitBully(opening_book=None)
    began = time.perf_counter()
    lines = [line.split() for line in Path(sys.argv[1]).read_text().splitlines()]
    boards = [Board([int(column) - 1 for column in moves]) for moves, _ in lines]
    began = time.perf_counter() if sys.argv[2:] else began
    scores = [solver.mtdf(board) for board in boards]
    seconds = time.perf_counter() - began
    if scores != [int(score) for _, score in lines]:
        sys.exit("BitBully disagrees with the file")
    print(seconds, len(lines))


if __name__ == "__main__":
    main()
