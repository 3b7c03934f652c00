"""How a player was read, and the sentence in which a report says so."""

from __future__ import annotations

import shlex
from typing import Any, NamedTuple

from .code import Code, Statements
from .layout import Layout
from .player import OwnBoard, Runner
from .shape import Board, is_same, literal
from .terms import terms

LAYOUTS = {
    "rows": "a list of rows",
    "columns": "a list of columns",
    "flat": "a flat list",
    "string": "a string",
    "dict": "a dict of squares",
    "pairs": "a dict by row and column",
    "stacks": "a list of stones for each column",
    "stones": "a list of squares for each side",
}
MOVES = {
    "index": "a square's number",
    "row,column": "(row, column)",
    "x,y": "(x, y)",
    "column": "a column",
}


class Reading(NamedTuple):
    runner: Runner
    layout: Layout
    pick: str = ""
    # Further sentences, on what the reading rests on.
    remarks: tuple[str, ...] = ()

    def player(self) -> OwnBoard:
        player = OwnBoard(self.runner, self.layout, self.pick)
        code, shape = self.runner.code, self.layout.shape
        player.reading = {
            "style": "board",
            "spec": spec(code, self.layout, self.pick),
            "board": repr(declaration(self.layout)),
            "sentence": " ".join([self._sentence(), *self.remarks]).removesuffix("."),
            "terms": terms(self.layout, self.runner.is_shown_a_board),
        }
        if isinstance(code, Statements):
            player.settled = ["board", code.text(shape, self.pick)]
        return player

    def _sentence(self) -> str:
        shape, runner, parts = self.layout.shape, self.runner, []
        if runner.is_shown_a_board:
            where = f", in the global {runner.global_board.name}" if runner.global_board else ""
            parts.append(f"its board is {_board(shape)}{where}")
        one, other = map(literal, shape.marks().values())
        if runner.is_shown_a_board or runner.code.uses & {"me", "opponent"}:
            is_fixed = "me" in shape.given
            parts.append(
                f"it always plays {one} against {other}"
                if is_fixed
                else f"{one} moves first and {other} second"
            )
        parts.append(_move(shape))
        declared = pasted(runner.code, spec(runner.code, self.layout, self.pick))
        return f"was read so: {'; '.join(parts)}. That is {declared}."


def _board(shape: Board) -> str:
    text: str = LAYOUTS[shape["layout"]]
    text = text.replace("a list", "an array").replace("list", "array") if shape["array"] else text
    text += " from the bottom up" * shape.has("bottom_up")
    text += " inside a frame" * shape.has("border") + " with slot 0 unused" * shape.has("slot0")
    if "empty" not in shape.given:
        return text
    is_numbered = isinstance(shape["empty"], tuple) or is_same(shape["empty"], "number")
    empty = "its number" if is_numbered else literal(shape["empty"])
    return f"{text}, with {empty} for an empty square"


def _move(shape: Board) -> str:
    if shape["move"] == "board":
        return "its move is the stone that it adds"
    if shape["move"] == "square" or shape["move"] == "index" and shape.has("keys"):
        return "a move is a square's name"
    return f"a move is {MOVES[shape['move']]}, counted from {shape['base']}"


def declaration(layout: Layout) -> Board:
    """The shortest `Board` that leaves nothing to infer."""
    given: dict[str, Any] = dict(layout.shape.given)
    base = given["base"]
    if given.get("empty") == tuple(range(base, base + layout.grid.size)):
        given["empty"] = "number"
    is_numbered = given["layout"] in ("dict", "pairs") or is_same(given.get("empty"), "number")
    if given["move"] in ("board", "square") and not is_numbered:
        del given["base"]
    return Board(**given)


def spec(code: Code, layout: Layout, pick: str) -> str:
    return code.written(declaration(layout), pick)


def pasted(code: Code | None, text: str) -> str:
    """A player's name as a shell needs it. A function of the package needs no quotes."""
    if code is not None and not isinstance(code, Statements):
        return text
    return shlex.quote(text) if any(it in text for it in '"$`\\!') else f'"{text}"'
