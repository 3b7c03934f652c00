"""A minimax for tic-tac-toe in CS50's style. The argument `bug` plants a bug in it."""

from functools import cache

ROWS = [(0, 1, 2), (3, 4, 5), (6, 7, 8)]
COLUMNS = [(0, 3, 6), (1, 4, 7), (2, 5, 8)]
FALLING, RISING = (0, 4, 8), (2, 4, 6)
WRONG_LINES = {
    "diagonal": [*ROWS, *COLUMNS, FALLING],
    "diagonals": [*ROWS, *COLUMNS],
    "columns": [*ROWS, FALLING, RISING],
    "typo": [ROWS[0], (3, 4, 7), ROWS[2], *COLUMNS, FALLING, RISING],
    "short-loop": [*ROWS[:2], *COLUMNS[:2], FALLING, RISING],
}


def is_x_to_move(cells: str) -> bool:
    return cells.count(".") % 2 == 1


def moves(cells: str) -> dict[int, str]:
    mark = "X" if is_x_to_move(cells) else "O"
    return {at: cells[:at] + mark + cells[at + 1 :] for at in range(9) if cells[at] == "."}


def maximises(cells: str, bug: str) -> bool:
    return bug == "always-max" or is_x_to_move(cells) != (bug == "swapped")


@cache
def value(cells: str, bug: str) -> int:
    for line in WRONG_LINES.get(bug, [*ROWS, *COLUMNS, FALLING, RISING]):
        if (marks := {cells[at] for at in line}) in ({"X"}, {"O"}):
            return 1 if "X" in marks else -1
    choose = max if maximises(cells, bug) else min
    return choose((value(after, bug) for after in moves(cells).values()), default=0)


def minimax(board: list[list[str | None]], bug: str = "") -> tuple[int, int]:
    cells = "".join(mark or "." for row in board for mark in row)
    after = moves(cells)
    choose = max if maximises(cells, bug) or bug == "plays-x" else min
    return divmod(choose(after, key=lambda at: value(after[at], bug)), 3)
