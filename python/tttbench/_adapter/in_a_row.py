"""Positions that play their own moves, in the games that only a winning line decides.

A search then sends tttbench no queries. A set of squares is a number with a bit for each, in
reading order.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from . import remote
from .replies import played_word

OTHER = {"o": "x", "x": "o"}
# Where a move lands: its place in the board's text, its bit, its lines, and all squares of those.
Landing = tuple[int, int, list[int], int]
# The squares that a move can fill, and its landing by which of them are taken.
Column = tuple[int, dict[int, Landing]]
NO_COLUMN: Column = (0, {})
# A file may run in Python 3.9, which cannot count bits.
most_bits = getattr(int, "bit_count", int.bit_length)


def _columns(shape: dict[str, Any]) -> dict[str, Column]:
    """Without gravity, a move's column is its one square."""
    width, rules = shape["width"], shape["in_a_row"]
    lines: list[list[int]] = [[] for _ in range(width * shape["height"])]
    near = [0] * len(lines)
    for squares in rules["lines"]:
        line = sum(1 << it for it in squares)
        for square in squares:
            lines[square].append(line)
            near[square] |= line
    columns = {}
    for top, word in enumerate(rules["words"]):
        taken, landings = 0, {}
        for square in reversed(range(top, len(lines) if rules["falls"] else top + 1, width)):
            landings[taken] = square + square // width, 1 << square, lines[square], near[square]
            taken |= 1 << square
        columns[word] = taken, landings
    return columns


def positions(link: remote.Link) -> Callable[[list[Any], int], remote.Position]:
    """A stand-in for `Link.position`."""
    columns, k = _columns(link.shape), link.shape["k"]
    full = sum(squares for squares, _ in columns.values())

    class Position(remote.Position):
        __slots__ = ("_legal", "_own", "_place", "_text", "_theirs", "you")

        _before: Any
        # The squares of the side to move, and of the other.
        _own: int
        _theirs: int
        # These two are empty until they are read. `_place` is that of the last move in the text.
        _legal: list[str] | None
        _text: str
        _place: int
        you: Any

        @property
        def board(self) -> list[str]:
            return (self._text or self._rows()).split("/")

        @property
        def legal(self) -> list[str]:
            legal = self._legal
            if legal is None:
                taken, legal = self._own | self._theirs, self._before._legal
                if self.result:
                    legal = []
                elif legal is None:
                    legal = [word for word, (squares, _) in columns.items() if squares & ~taken]
                elif not columns[self._move][0] & ~taken:
                    legal = legal.copy()
                    legal.remove(self._move)
                self._legal = legal
            return legal.copy()

        def play(self, move: Any) -> Position:
            squares, landings = columns.get(move, NO_COLUMN) if type(move) is str else NO_COLUMN
            taken = self._own | self._theirs
            landing = landings.get(taken & squares)
            if landing is None or self.result:
                return self.play(played_word(move, self))
            after = Position()
            after._place, bit, lines, near = landing
            after._theirs = held = self._own | bit
            after._origin, after._before, after._move = self._origin, self, move
            after._own, after.you, after._text = self._theirs, OTHER[self.you], ""
            after.result = after._legal = None
            if most_bits(held & near) >= k:
                for line in lines:
                    if held & line == line:
                        after.result = self.you
                        return after
            if taken | bit == full:
                after.result = "draw"
            return after

        def _rows(self) -> str:
            unread, at = [], self
            while not at._text:
                unread.append(at)
                at = at._before
            text = at._text
            for at in reversed(unread):
                at._text = text = f"{text[: at._place]}{at._before.you}{text[at._place + 1 :]}"
            return text

        _identity = _rows

    def position(fields: list[Any], seed: int) -> Position:
        text, code, board, legal, history = fields
        made, backwards = Position(), board.replace("/", "")[::-1].replace(".", "0")
        made._origin, made._before = (link, text, history, seed), None
        made._text, made._legal = board, legal.split()
        made.you, made.result = remote.MOVERS[code[0]], remote.RESULTS[code[0]]
        made._own, made._theirs = (
            int(backwards.replace(mark, "1").replace(OTHER[mark], "0"), 2)
            for mark in (made.you, OTHER[made.you])
        )
        return made

    return position
