"""`Board(...)`, which declares how a program writes its board and its moves."""

from __future__ import annotations

from enum import Enum
from typing import Any

from ..errors import Error

LAYOUTS = ("rows", "columns", "flat", "string", "dict", "pairs", "stacks", "stones")
MOVES = ("index", "row,column", "x,y", "column", "square", "board")
MARK_PAIRS = (("me", "opponent"), ("first", "second"))
MARKS = (*MARK_PAIRS[0], *MARK_PAIRS[1])
# The arguments that are off unless they are given or inferred.
EXTRAS = ("array", "bottom_up", "border", "slot0", "keys")
CHOICES: dict[str, tuple[Any, ...]] = {
    "layout": LAYOUTS,
    "move": MOVES,
    "base": (0, 1),
    "array": (False, True),
    "bottom_up": (False, True),
}
# The layouts to which an argument applies, unless it applies to all.
APPLIES_TO = {
    "array": ("rows", "columns", "flat"),
    "border": ("rows", "columns", "flat", "string"),
    "slot0": ("flat", "string"),
    "keys": ("dict",),
}
ARGUMENTS = ("layout", *EXTRAS, "empty", *MARKS, "base", "move")


class Board:
    """The shape of a program's own board. Arguments that are left out are inferred.

    layout        "rows", "columns", "flat", "string", "dict", "pairs", "stacks" or "stones"
    array         whether it is a NumPy array
    bottom_up     whether row 0 is the lowest
    border        the mark of a frame around the board
    slot0         what the unused first item of a flat list holds
    keys          the keys of a dict, row by row, if they are not its squares' numbers
    empty         the mark of an empty square, "number", or a list with a mark for each square
    me, opponent  the marks of an AI that always has the same one
    first, second instead of those, the marks of the sides
    base          the number of the first square, row or column: 0 or 1
    move          "index", "row,column", "x,y", "column", "square" or "board"
    """

    __module__ = "tttbench"

    def __init__(self, layout: str | None = None, **arguments: Any) -> None:
        given = {"layout": layout, **arguments} if layout is not None else arguments
        for name in given.keys() - set(ARGUMENTS):
            raise Error(f"Board has no argument {name}; it has {', '.join(ARGUMENTS)}")
        if isinstance(given.get("move"), str):
            given["move"] = given["move"].replace(" ", "")
        for name in ("empty", "keys"):
            if isinstance(given.get(name), (list, range)):
                given[name] = tuple(given[name])
        self.given = {name: given[name] for name in ARGUMENTS if name in given}
        self._check()

    def _check(self) -> None:
        given, layout = self.given, self.given.get("layout")
        for name, choices in CHOICES.items():
            if name in given and not any(is_same(given[name], it) for it in choices):
                listed = ", ".join(map(repr, choices))
                raise Error(f"the {name} of a Board is one of {listed}, not {given[name]!r}")
        for name, layouts in APPLIES_TO.items():
            if layout and self.has(name) and layout not in layouts:
                raise Error(f"a Board with the layout {layout!r} has no {name}")
        if all(any(name in given for name in pair) for pair in MARK_PAIRS):
            raise Error("a Board takes me and opponent, or first and second, but not both")
        marks = [given[name] for name in (*MARKS, "empty") if name in given]
        if any(is_same(one, other) for at, one in enumerate(marks) for other in marks[:at]):
            raise Error(f"the marks of a Board must differ, but it is {self!r}")
        if self.has("keys") and not isinstance(given["keys"], tuple):
            raise Error("the keys of a Board are a list, with one key for each square")
        if layout == "string":
            for mark in marks:
                if mark != "number" and not isinstance(mark, tuple) and len(str(mark)) != 1:
                    raise Error(f"each mark of a string is one character, unlike {mark!r}")

    def __getitem__(self, name: str) -> Any:
        return self.given.get(name, False) if name in EXTRAS else self.given[name]

    def has(self, extra: str) -> bool:
        """Whether one of `EXTRAS` is on. A mark of 0 counts, though it equals False."""
        return self[extra] is not False and (extra == "slot0" or self[extra] is not None)

    def but(self, **changes: Any) -> Board:
        return Board(**{**self.given, **changes})

    def with_marks(self, marks: dict[str, Any]) -> Board:
        return Board(**{name: it for name, it in self.given.items() if name not in MARKS}, **marks)

    def marks(self) -> dict[str, Any]:
        return {name: self.given[name] for name in MARKS if name in self.given}

    def own_marks(self, is_first: bool) -> tuple[Any, Any]:
        """The marks of the mover and of the other side."""
        given = self.given
        if "me" in given:
            return given["me"], given["opponent"]
        return (given["first"], given["second"]) if is_first else (given["second"], given["first"])

    def __repr__(self) -> str:
        named = [f"{name}={literal(it)}" for name, it in self.given.items() if name != "layout"]
        layout = [repr(self.given["layout"])] if "layout" in self.given else []
        return f"Board({', '.join(layout + named)})"


def is_same(one: Any, other: Any) -> bool:
    """As `==`, but false for an array, or for anything else that gives no plain answer."""
    try:
        return one is other or bool(one == other)
    except Exception:
        return False


def literal(mark: Any) -> str:
    """A mark as Python source."""
    if isinstance(mark, tuple):
        if mark and type(mark[0]) is int and mark == tuple(range(mark[0], mark[0] + len(mark))):
            return f"range({mark[0]}, {mark[0] + len(mark)})"
        return f"[{', '.join(map(literal, mark))}]"
    return f"{type(mark).__name__}.{mark.name}" if isinstance(mark, Enum) else repr(mark)
