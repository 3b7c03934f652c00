"""Finds the boards that a program makes for itself, and says what shape they have."""

from __future__ import annotations

import ast
import builtins
import contextlib
from collections import Counter
from collections.abc import Iterator
from enum import Enum
from types import ModuleType
from typing import Any, NamedTuple

from .code import is_stored, last_name
from .global_board import texts
from .layout import Grid
from .shape import Board
from .source import UNKNOWN, Source, is_mark
from .words import board_likeness, words

# Only these are called, so that looking at a board has no effects.
PURE = {"range", "list", "tuple", "dict", "str", "int", "len", "append", "fromkeys", "reshape"}
PURE |= {"zeros", "full", "array", "arange", "tolist", "product", "enumerate", "split", "astype"}
BLANKS = (None, 0, "", " ", ".", "-", "_")
CONTAINERS = (ast.List, ast.Dict, ast.ListComp, ast.DictComp)
MAX_ITEMS = 2500
LARGEST_SIDE = 20
WIDTHS = {"col", "cols", "column", "columns", "width", "w", "x"}
COUNTING = {"count", "num", "n", "board"}
# The number of rows and columns, by the length of a flat board.
FLAT_SIZES = {10: (3, 3), 42: (6, 7), 100: (8, 8)} | {n * n: (n, n) for n in (3, 4, 8, 15, 19, 20)}


class Example(NamedTuple):
    name: str
    value: Any
    # The assignment that makes it.
    target: Any = None
    # Whether its size is the program's own, and not the game's, which was put in for a variable.
    has_own_size: bool = True


def examples_in(source: Source, grid: Grid) -> list[Example]:
    found = [Example(name, it) for name, it in source.namespace.items() if _unpacked(it)]
    for node in source.nodes:
        if is_stored(node) and isinstance(node, (ast.Name, ast.Attribute)):
            name, value = last_name(node), source.assigned(node)
        elif isinstance(node, ast.Return) and (scope := source.scope(node)):
            name, value = scope.name, node.value
        else:
            continue
        if isinstance(value, (*CONTAINERS, ast.BinOp, ast.Call)):
            with contextlib.suppress(Exception):
                made, has_own_size = _made(source, node, value, grid)
                if _unpacked(made):
                    found.append(Example(name, made, node, has_own_size))
    return found


def _made(source: Source, target: Any, value: ast.expr, grid: Grid) -> tuple[Any, bool]:
    """Runs an expression, or for `board = []` also the loop that fills it."""
    parts: list[ast.AST] = [value]
    if ast.unparse(value) in ("[]", "{}") and not isinstance(target, ast.Return):
        assignment = source.parents[target]
        block = getattr(source.parents[assignment], "body", [])
        loops = (it for it in block[block.index(assignment) :] if isinstance(it, ast.For))
        parts.append(next(it for it in loops if ast.unparse(target) in ast.unparse(it)))
    nodes = [it for part in parts for it in ast.walk(part)]
    calls = {last_name(it.func) for it in nodes if isinstance(it, ast.Call)}
    may_be_huge = any(isinstance(it, (ast.While, ast.Pow, ast.LShift)) for it in nodes)
    has_items = calls or any(
        isinstance(it, CONTAINERS) or type(getattr(it, "value", 0)) is str for it in nodes
    )
    if may_be_huge or not has_items or not calls <= PURE - source.functions.keys():
        raise ValueError
    constants = _Constants(source, grid, ast.unparse(target), nodes)
    lines = (ast.unparse(constants.rewritten(it)) for it in parts)
    exec("made = " + "\n".join(lines), constants.names)
    return constants.names["made"], constants.has_own_size


class _Constants:
    """Rewrites code to run on its own. An unknown variable is taken for the board's size."""

    def __init__(self, source: Source, grid: Grid, target: str, nodes: list[Any]) -> None:
        self._source, self._grid, self._target = source, grid, target
        stored = filter(is_stored, nodes)
        self._local = {it.id for it in stored if isinstance(it, ast.Name)}
        self.names: dict[str, Any] = {}
        self.has_own_size = True

    def rewritten(self, node: Any) -> Any:
        if isinstance(node, list):
            return list(map(self.rewritten, node))
        if not isinstance(node, ast.AST):
            return _small(node)
        if isinstance(node, (ast.Name, ast.Attribute)):
            if ast.unparse(node) == self._target:
                return ast.Name("made", ast.Load())
            if not self._is_left_alone(node):
                name = f"constant{len(self.names)}"
                self.names[name] = self._value(node)
                return ast.Name(name, ast.Load())
        fields = {name: self.rewritten(it) for name, it in ast.iter_fields(node)}
        return ast.copy_location(type(node)(**fields), node)

    def _is_left_alone(self, node: ast.Name | ast.Attribute) -> bool:
        if isinstance(node, ast.Attribute):
            return node.attr in PURE
        is_builtin = node.id in PURE | {"float", "object"} and hasattr(builtins, node.id)
        return node.id in self._local or is_builtin

    def _value(self, node: ast.Name | ast.Attribute) -> Any:
        source = self._source
        if isinstance(node, ast.Attribute) or source.home(node) is None:
            value = source.loaded_value(node)
            if value is not UNKNOWN:
                return _small(value)
        values = source.values(node)
        if len(values) == 1 and is_mark(values[0]):
            return values[0]
        self.has_own_size = False
        return self._grid.width if words(last_name(node)) & WIDTHS else self._grid.height


def _small(value: Any) -> Any:
    """A value that the code can neither change nor make anything huge from."""
    is_constant = value is None or isinstance(value, (str, float, Enum, type, ModuleType))
    if is_constant or isinstance(value, int) and abs(value) <= MAX_ITEMS:
        return value
    if type(value) in (list, tuple, range) and len(value) <= MAX_ITEMS:
        return [*map(_small, value)] if type(value) is list else value
    raise ValueError


def _unpacked(value: Any) -> tuple[tuple[int, ...], list[Any]] | None:
    """The lengths and the items of anything that may be a board."""
    if type(value).__name__ == "ndarray" and 0 < value.ndim < 3 and value.size <= MAX_ITEMS:
        whole = value.dtype.kind == "f" and (value % 1 == 0).all()
        value = (value.astype(int) if whole else value).tolist()
    elif type(value) is dict and len(value) <= MAX_ITEMS:
        value = list(value.values())
    elif type(value) is str and len(set(value)) == 1:
        value = list(value)
    if type(value) is not list or not 3 <= len(value) <= MAX_ITEMS:
        return None
    value = texts(value)
    if all(type(row) is list and len(row) == len(value[0]) for row in value):
        lengths, items = (len(value), len(value[0])), [it for row in value for it in row]
        return (lengths, items) if all(map(is_mark, items)) else None
    return ((len(value),), value) if len(value) > 8 and all(map(is_mark, value)) else None


def shapes_of(value: Any, grid: Grid) -> Iterator[Board]:
    """What a board of the program's shows of its shape, if it fits the game."""
    lengths, items = _unpacked(value) or ((), [])
    width, height = grid.width, grid.height
    given: dict[str, Any] = {"array": True} if hasattr(value, "dtype") else {}
    flat = "string" if isinstance(value, str) else "flat"
    layouts: list[str] = []
    if isinstance(value, dict):
        if lengths != (grid.size,):
            return
        layouts, given = _by_keys(list(value))
    elif lengths == (width, 0) and grid.has_gravity:
        yield Board("stacks")
    elif lengths == (grid.size + 1,):
        layouts, given["slot0"], items = [flat], items[0], items[1:]
    else:
        by_lengths = [((grid.size,), flat), ((height, width), "rows"), ((width, height), "columns")]
        layouts = [layout for own, layout in by_lengths if own == lengths]
        framed = {((width + 2) * (height + 2),): flat, (height + 2, width + 2): "rows"}
        if lengths in framed and items[0] != items[width + 3]:
            layouts, given["border"] = [framed[lengths]], items[0]
            items = [it for it in items if it != items[0]]
    for empty in _empties(items):
        yield from (Board(layout, **given, empty=empty) for layout in layouts)


def _by_keys(keys: list[Any]) -> tuple[list[str], dict[str, Any]]:
    if all(type(key) is tuple and len(key) == 2 for key in keys):
        return ["pairs"] if min(keys)[0] in (0, 1) else [], {"base": min(keys)[0]}
    if all(type(key) is int for key in keys):
        return ["dict"] if min(keys) in (0, 1) else [], {"base": min(keys)}
    return ["dict"], {"keys": keys}


def _empties(items: list[Any]) -> list[Any]:
    counts = Counter(items)
    if len(counts) == len(items):
        numbers = sorted(int(it) for it in items if str(it).isdecimal())
        is_numbered = numbers in (list(range(len(items))), list(range(1, len(items) + 1)))
        return [tuple(items)] if items and is_numbered else []
    if len(counts) > 3:
        return []
    (commonest, count), *_ = counts.most_common()
    return [commonest] if count > 0.7 * len(items) else [it for it in counts if it in BLANKS]


def _by_constants(source: Source, grid: Grid) -> list[Example]:
    """The board that constants such as `ROWS, COLS = 7, 8` describe, if it is not this game's."""
    rows, columns = (
        {
            it
            for name, it in source.namespace.items()
            if name.isupper() and words(name) - COUNTING in sides and type(it) is int
            if 2 < it <= LARGEST_SIDE and name not in ("ROW", "COL", "COLUMN")
        }
        for sides in (({"row"}, {"rows"}), ({"col"}, {"cols"}, {"column"}, {"columns"}))
    )
    if len(rows) != 1 or len(columns) != 1 or rows | columns == {grid.height, grid.width}:
        return []
    return [Example("board", [[0] * max(columns)] * max(rows))]


def other_game(
    examples: list[Example], source: Source, grid: Grid
) -> tuple[str, str | None] | None:
    """The size of the program's board and the game that it suggests, if it is not this game's."""
    fitting = [it for it in examples if any(shapes_of(it.value, grid))]
    if any(it.has_own_size and board_likeness(it.name) for it in fitting):
        return None
    own = [it for it in examples if it.has_own_size and board_likeness(it.name) > bool(fitting)]
    own = own or ([] if fitting else _by_constants(source, grid))
    for example in sorted(own, key=lambda it: -board_likeness(it.name)):
        lengths, items = _unpacked(example.value) or ((), [])
        sides = FLAT_SIZES.get(lengths[0], ()) if len(lengths) == 1 else lengths
        if not sides or min(sides) < 3 or not _empties(items[len(items) == 10 :]):
            continue
        low, high = sorted(sides)
        text = " ".join([*source.functions, *source.classes, *map(str, source.namespace)]).lower()
        text += str(source.namespace.get("__file__")).lower()
        if high == 3:
            game = "ttt"
        elif low != high or "drop" in text or "connect" in text:
            game = "connect4" if (low, high) == (6, 7) else f"connect4:{sides[1]},{sides[0]}"
        elif any(it in text for it in ("othello", "reversi", "flip")) or (
            high == 8 and "gomoku" not in text
        ):
            game = "reversi" if high == 8 else f"reversi:{high}"
        else:
            game = "gomoku" if high == 15 else f"gomoku:{high}" if high > 5 else f"mnk:{high}"
        return f"{sides[0]} by {sides[1]}", game if high <= LARGEST_SIDE else None
    return None
