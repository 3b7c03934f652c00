"""Which marks a program puts on its board, and which of them is its AI's."""

from __future__ import annotations

import ast
import itertools
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from .code import last_name
from .evidence import Evidence
from .examples import BLANKS
from .shape import Board, is_same
from .source import UNKNOWN, distinct, is_mark, parameters
from .words import AI, HUMAN, is_mark_of, is_turn, words

Pair = tuple[Any, Any]
# Marks that go together, each with the one that usually moves first before the other.
FAMILIES: list[Pair] = [
    *(("X", "O"), ("x", "o"), ("X", "0"), ("B", "W"), ("b", "w"), ("black", "white")),
    *(("R", "Y"), ("r", "y"), ("red", "yellow"), ("R", "B"), ("@", "o"), ("1", "2")),
    *((1, 2), (1, -1), (0, 1)),
]
BLACK = ("B", "b", "black", "Black", "BLACK", "⚫", "●")


class Marks:
    def __init__(self, evidence: Evidence) -> None:
        self._evidence, self._source = evidence, evidence.source
        source = evidence.source
        self._calls = [
            call
            for entry in sorted(evidence.entries, key=lambda it: it.lineno)
            for call in source.calls_of(entry)
            if source.scope(call) not in evidence.functions and entry.name != "__init__"
        ]
        near = evidence.functions | {source.scope(call) for call in self._calls}
        uses = list(self._uses())
        uses = [it for it in uses if source.scope(it[0]) in near] or uses
        self._stored = self._values([node for node, is_stored in uses if is_stored])
        self._in_cells = self._values([node for node, _ in uses])
        # Only a variable that reaches a square is a mark. `AI = 1` may be whose turn it is.
        behind = {key: it for node, _ in uses for key, it in source.variables_behind(node).items()}
        self._variables = {
            name: it for (name, home), it in behind.items() if home in (None, "attribute")
        }
        # Whether a parameter of what the player's code calls can be a mark.
        self.takes_a_mark = any(
            (name, entry) in behind for entry in evidence.entries for name in parameters(entry)
        )

    def _values(self, nodes: list[ast.expr]) -> list[Any]:
        found = {(type(it), it): it for node in nodes for it in self._source.values(node)}
        return [it for it in found.values() if it is not UNKNOWN]

    def _uses(self) -> Iterator[tuple[ast.expr, bool]]:
        """Each expression that is compared with a square, or stored in one."""
        source = self._source
        for node in source.nodes:
            if isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Store):
                if self._is_square(node) and (value := source.assigned(node)):
                    yield value, True
            elif isinstance(node, ast.Compare):
                parts = [node.left, *node.comparators]
                if isinstance(node.ops[0], (ast.Eq, ast.NotEq, ast.Is, ast.IsNot)):
                    if any(map(self._is_square, parts)):
                        yield from ((it, False) for it in parts if not self._is_square(it))
                elif isinstance(node.ops[0], (ast.In, ast.NotIn)):
                    if self._evidence.program.is_board(parts[1]):
                        yield parts[0], False
            elif isinstance(node, ast.Call) and last_name(node.func) == "count":
                yield from ((it, False) for it in node.args[:1])

    def _is_square(self, node: ast.expr) -> bool:
        if isinstance(node, ast.Subscript):
            is_text = getattr(node.slice, "value", None) == "text"
            return is_text or self._evidence.program.is_board(node)
        return isinstance(node, ast.Name) and bool(words(node.id) & {"cell", "square", "spot"})

    @cached_property
    def _in_code(self) -> list[Any]:
        """The constants of the code that runs. A function may have no source to read."""
        evidence = self._evidence
        found = [it for function in evidence.reach.functions for it in function.__code__.co_consts]
        found += [names.get(name) for name, names in evidence.globals.items()]
        return list(filter(is_mark, [*found, *evidence.reach.names.strings]))

    @cached_property
    def _everywhere(self) -> list[Any]:
        found = [it.value for it in self._source.nodes if isinstance(it, ast.Constant)]
        return [-1, *filter(is_mark, found), *self._in_code]

    def empties(self) -> list[Any]:
        """What an empty square may hold, for a program with no board to show it."""
        for name, values in self._variables.items():
            if words(name) & {"empty", "blank", "free"} and len(values) == 1:
                return values
        compared = [it for it in BLANKS if _among(it, self._in_cells)]
        return distinct(compared + [it for it in BLANKS if _among(it, [None, 0, *self._in_code])])

    def pairs(self, frame: Board, widely: bool = False) -> list[Pair]:
        """The pairs of marks that the program may use. `widely` adds those that are unlikely."""
        empty = frame.given.get("empty")
        others = [empty, None, "", " ", *[frame["border"]] * frame.has("border")]
        stored, in_cells = (
            [it for it in values if not _among(it, others)]
            for values in (self._stored, self._in_cells)
        )
        families = [
            pair
            for pair in FAMILIES
            if not _among(empty, pair) and all(_among(it, self._everywhere) for it in pair)
        ]
        if widely:
            return families
        for found in (stored, in_cells):
            if len(found) == 2:
                return [self._in_order(*found)]
        for tier in (
            [pair for pair in families if all(_among(it, stored) for it in pair)],
            [pair for pair in families if all(_among(it, in_cells) for it in pair)],
            list(itertools.combinations(in_cells, 2)) if len(in_cells) == 3 else [],
            [pair for pair in families if any(_among(it, in_cells) for it in pair)],
            [("X", "O")] * (empty is None and not self.may_hide_marks()) or families,
        ):
            if tier:
                return [self._in_order(*pair) for pair in tier]
        return [("X", "O")] if isinstance(empty, str) else [(1, 2), (1, -1)]

    def are_shown(self, pair: list[Any]) -> bool:
        """Whether the program is seen to put one of these marks on a square, or to look for it."""
        return any(_among(it, self._in_cells) for it in pair)

    def may_hide_marks(self) -> bool:
        """Whether the code may tell the sides apart in a way that was not understood."""
        has_a_search = any(it in self._source.below(it) for it in self._evidence.functions)
        texts = (it for it in self._in_code if isinstance(it, str) and it not in BLANKS)
        return has_a_search or any(len(it) < 3 for it in texts)

    def _in_order(self, one: Any, other: Any) -> Pair:
        """With the mark that moves first before the other."""
        source, pair = self._source, (one, other)
        stores = [it for it in source.nodes if isinstance(getattr(it, "ctx", None), ast.Store)]
        votes = [it for it in pair if it in BLACK or getattr(it, "name", "") in BLACK]
        for suits in (lambda name: "black" in words(name), is_turn):
            for store in stores:
                if suits(last_name(store)) and last_name(store) != "player":
                    value = source.assigned(store)
                    found = source.values(value) if value else []
                    is_for_squares = (
                        not is_turn(last_name(store)) or last_name(store) in self._variables
                    )
                    votes += found if len(found) == 1 and is_for_squares else []
        votes += [family[0] for family in FAMILIES if all(_among(it, family) for it in pair)]
        first = next((it for it in votes if _among(it, pair)), one)
        return pair if is_same(first, one) else (other, one)

    def own(self, pair: Pair) -> Pair | None:
        """The AI's mark and the other side's, if the program says which is which."""
        for mark in itertools.chain(self._put_after_the_call(pair), self._named(pair)):
            return pair if is_same(mark, pair[0]) else pair[::-1]
        return None

    def _put_after_the_call(self, pair: Pair) -> Iterator[Any]:
        """The mark that the program's own game puts where its AI has chosen."""
        source = self._source
        for call in self._calls:
            names: set[str] = set()
            for later in source.statements_from(call):
                for node in ast.walk(later):
                    marks = self._marks_put(node, call, names, pair)
                    if len(marks) == 1:
                        yield marks[0]
                if isinstance(later, ast.Assign) and _has_move(later.value, call, names):
                    stored = (it for target in later.targets for it in ast.walk(target))
                    names |= {
                        it.id
                        for it in stored
                        if isinstance(getattr(it, "ctx", 0), ast.Store) and isinstance(it, ast.Name)
                    }

    def _marks_put(self, node: ast.AST, call: ast.Call, names: set[str], pair: Pair) -> list[Any]:
        """The marks of `board[move] = mark`, or of `put(board, move, mark)`."""
        source, given = self._source, []
        if isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Store):
            if self._is_square(node) and _has_move(node, call, names):
                given = [source.assigned(node)]
        elif isinstance(node, ast.Call) and node is not call:
            if any(_has_move(it, call, names) for it in node.args):
                for function in source.functions.get(last_name(node.func), []):
                    stored = {
                        last_name(source.assigned(it) or it)
                        for it in ast.walk(function)
                        if isinstance(it, ast.Subscript) and isinstance(it.ctx, ast.Store)
                        if self._is_square(it)
                    }
                    given += [
                        it
                        for name, it in source.arguments(function, node).items()
                        if name in stored
                    ]
        found = distinct(value for it in given if it for value in source.values_at(it, call))
        return found if all(_among(it, pair) for it in found) else []

    def _named(self, pair: Pair) -> Iterator[Any]:
        votes = []
        for name, values in self._variables.items():
            if name in self._evidence.globals and (name,) not in self._evidence.code.targets:
                # A menu may change it, but no menu runs.
                values = [self._evidence.globals[name].get(name, UNKNOWN)]
            if len(values) == 1 and _among(values[0], pair):
                other = pair[is_same(values[0], pair[0])]
                votes += [values[0]] if is_mark_of(name, AI) else []
                votes += [other] if is_mark_of(name, HUMAN) else []
        if len(distinct(votes)) == 1:
            yield votes[0]
        elif not votes:
            yield from self._named_by_constants(pair)

    def _named_by_constants(self, pair: Pair) -> Iterator[Any]:
        """As `COMPUTER = 'O'` does, even if it is not seen to reach a square."""
        own, other = (
            distinct(
                it
                for name, it in self._source.namespace.items()
                if is_mark_of(name, whose) and is_mark(it) and _among(it, pair)
            )
            for whose in (AI, HUMAN)
        )
        votes = distinct(own + [pair[is_same(it, pair[0])] for it in other])
        # One number alone may say whose turn it is.
        if len(votes) == 1 and (own and other or not isinstance(votes[0], int)):
            yield votes[0]


def _has_move(node: ast.AST, call: ast.Call, names: set[str]) -> bool:
    return any(it is call or getattr(it, "id", None) in names for it in ast.walk(node))


def _among(value: Any, values: Any) -> bool:
    return any(type(it) is type(value) and is_same(it, value) for it in values)
