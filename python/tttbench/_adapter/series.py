"""The game object that the functions of ysgeso's tutorial series take."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from typing import Any

Square = tuple[int, int]


class Marubatsu:
    """A stand-in for the series' class, for modules that lack it and for larger boards."""

    EMPTY, CIRCLE, CROSS, DRAW, PLAYING = ".", "o", "x", "draw", "playing"

    def __init__(self, width: int, height: int, k: int) -> None:
        self.BOARD_SIZE, self._k = width, k
        self.board = [[self.EMPTY] * height for _ in range(width)]
        self.records: list[Square] = [(-1, -1)]
        self._update(self.PLAYING)

    def calc_legal_moves(self) -> list[Square]:
        rows = enumerate(zip(*self.board)) if self.status == self.PLAYING else ()
        return [(x, y) for y, row in rows for x, mark in enumerate(row) if mark == self.EMPTY]

    def move(self, x: Any, y: Any = None, placed: bool = False) -> None:
        """Takes (x, y) as two arguments, as the early parts do, or as one."""
        x, y = x if isinstance(x, (tuple, list)) else (x, y)
        if self._holds(x, y, self.EMPTY):
            self.board[x][y] = self.turn
            self.records.append((x, y))
            is_full = len(self.records) > len(self.board) * len(self.board[0])
            self._update(self.turn if self._wins(x, y) else self.DRAW if is_full else self.PLAYING)

    def unmove(self) -> None:
        if self.move_count:
            x, y = self.records.pop()
            self.board[x][y] = self.EMPTY
            self._update(self.PLAYING)

    def _update(self, status: str) -> None:
        self.status, self.last_move = status, self.records[-1]
        self.move_count = len(self.records) - 1
        self.turn, self.last_turn = ("x", "o") if self.move_count % 2 else ("o", "x")

    def _holds(self, x: int, y: int, mark: str) -> bool:
        return 0 <= x < len(self.board) and 0 <= y < len(self.board[0]) and self.board[x][y] == mark

    def _wins(self, x: int, y: int) -> bool:
        def reach(dx: int, dy: int) -> int:
            steps = 1
            while self._holds(x + steps * dx, y + steps * dy, self.turn):
                steps += 1
            return steps

        return any(
            reach(dx, dy) + reach(-dx, -dy) > self._k
            for dx, dy in ((1, 0), (0, 1), (1, 1), (1, -1))
        )


def game_maker(namespace: dict[str, Any], game: str) -> Callable[[Any, list[Square]], Any]:
    """Makes games from a position and its moves, with the function's own class if it has one."""
    own: Any = namespace.get("Marubatsu") or getattr(namespace.get("marubatsu"), "Marubatsu", None)
    # The series' own class has square boards, on which a whole row wins.
    sides = set(game.partition(":")[2].split(","))
    size = {} if game == "ttt" else {"board_size": int(min(sides))}
    fits = (
        hasattr(own, "move")
        and len(sides) == 1
        and set(size) <= set(inspect.signature(own).parameters)
    )
    own = own if fits else None
    takes_x_and_y = own is None or "y" in inspect.signature(own.move).parameters

    def make(position: Any, squares: list[Square]) -> Any:
        mb = own(**size) if own else Marubatsu(position.width, position.height, position.k)
        convert = getattr(getattr(mb, "board", None), "xy_to_move", lambda x, y: (x, y))
        for square in squares:
            mb.move(*square if takes_x_and_y else [convert(*square)])
        return mb

    return make
