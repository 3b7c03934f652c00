"""A submission that searches the whole game with minimax, on a string of nine squares."""

from functools import cache

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


@cache
def score(board: str, square: int, mark: str) -> int:
    """1 if `mark` wins by playing there, 0 for a draw, and -1 for a loss."""
    board = board[:square] + mark + board[square + 1 :]
    if any(board[a] == board[b] == board[c] == mark for a, b, c in LINES):
        return 1
    other = "O" if mark == "X" else "X"
    return -max(
        (score(board, reply, other) for reply in range(9) if board[reply] == " "), default=0
    )


def best_move(board: str, mark: str) -> int:
    free = [square for square in range(9) if board[square] == " "]
    return max(free, key=lambda square: score(board, square, mark))
