"""Finds where a file's own game puts the move that its AI returns. That outranks any skill.

The few statements after the AI's call are run on a spare board, apart from the file's own names.
They get its constants and copies of its functions. Anything else is a `_Blank`, which does nothing.
"""

from __future__ import annotations
import __future__

import ast
import builtins
import contextlib
import copy
import functools
from enum import EnumMeta
from typing import Any, NoReturn

from .code import Statements, last_name
from .evidence import Evidence
from .examples import PURE
from .layout import Layout
from .question import Question
from .source import UNKNOWN, is_mark, parameters
from .trial import TooLong, time_limit
from .words import AI, MARK, board_likeness, is_mark_of, is_turn, words

BUILTINS = PURE | {"divmod", "min", "max", "next", "reversed", "sorted", "any", "all", "abs", "sum"}
BUILTINS |= {"map", "zip", "ord", "chr", "isinstance", "bool"}
RETURNED, SECONDS = "_returned", 2.0


class Placing:
    def __init__(self, evidence: Evidence) -> None:
        code, source = evidence.code, evidence.source
        self._source = source
        last = code.last if isinstance(code, Statements) else None
        # The player's code may take one part of what the function returns.
        self._key = getattr(getattr(last, "slice", None), "value", UNKNOWN)
        call = getattr(last, "value", None) if isinstance(self._key, (int, str)) else last
        functions = source.functions.get(last_name(call), []) if isinstance(call, ast.Call) else []
        sites = [it for function in functions for it in source.calls_of(function)]
        sites = [it for it in sites if source.scope(it) not in evidence.functions]
        self._uses = [self._use(it) for it in sites]
        has_drops = isinstance(code, Statements) and evidence.program.grid.has_gravity
        self._drops = self._calls_that_drop() if has_drops else []
        names = {path[-1] for path in getattr(code, "targets", [])}
        names |= {last_name(it) for site in sites for it in site.args}
        names |= {evidence.global_board.name} if evidence.global_board else set()
        likely = {it.name for it in evidence.program.likely}
        self._boards = {it for it in names if it in likely or board_likeness(it) > 1} or likely
        self._stored: dict[str, list[ast.expr | None]] = {}
        for node in source.nodes:
            if isinstance(node, (ast.Name, ast.Attribute)) and isinstance(node.ctx, ast.Store):
                self._stored.setdefault(last_name(node), []).append(source.assigned(node))

    def _use(self, call: ast.Call) -> list[ast.stmt]:
        """The statements that the call's result flows through."""
        first, *later = self._source.statements_from(call)
        found = ast.parse(ast.unparse(first).replace(ast.unparse(call), RETURNED)).body
        for statement in later:
            carriers = {name for it in found for name in _assigned(it, ast.Name, ast.Attribute)}
            if carriers.intersection(map(last_name, ast.walk(statement))):
                found.append(statement)
        return found

    def _calls_that_drop(self) -> list[list[ast.stmt]]:
        """A call of each function such as `drop(board, column, mark)`."""
        found = []
        for name, (function, *_) in self._source.functions.items():
            names = parameters(function)[self._source.is_method(function) :]
            is_column = [bool(words(it) & {"c", "x", "col", "column"}) for it in names]
            if "drop" in words(name) and sum(is_column) == 1:
                given = [
                    "1" if it_is else "_board" if board_likeness(it) or it == "b" else "_mark"
                    for it, it_is in zip(names, is_column)
                ]
                owner = "_blank." * self._source.is_method(function)
                found.append(ast.parse(f"{owner}{name}({', '.join(given)})").body)
        return found

    def contradicts(self, question: Question, layout: Layout, returned: Any, move: str) -> bool:
        """Whether the file's game would put a stone elsewhere than this reading's `move` does."""
        if layout.kind in ("stones", "stacks", "string"):
            return False
        legal = layout.grid.legal_cells(question.position)
        returned = {self._key: returned} if isinstance(self._key, (int, str)) else returned
        changes = [self._changed(it, question, layout, returned) for it in self._uses]
        if any(changes):
            return not any(legal.get(cell) == move for cells in changes for cell in cells)
        changes = [self._changed(it, question, layout, None) for it in self._drops]
        return any(changes) and not any(cells & legal.keys() for cells in changes)

    def _changed(
        self, statements: list[ast.stmt], question: Question, layout: Layout, returned: Any
    ) -> set[int]:
        """The cells that the statements write, which are none if they cannot be followed."""
        board = Question(question.position, layout).board
        before = layout.items(board)
        names = _Names(self, board)
        # An array of numbers takes no `_Blank`.
        names["_mark"] = question.me
        for statement in statements:
            try:
                with time_limit(SECONDS):
                    names.run(statement, returned)
            except TooLong:
                statements.clear()
            except Exception:
                names.update(dict.fromkeys(_assigned(statement, ast.Name), _Blank(names)))
            with contextlib.suppress(Exception):
                after = zip(before, layout.items(board))
                if cells := {cell for (cell, old), (_, new) in after if old != new}:
                    return cells
        return set()

    def value(self, name: str, names: _Names, owner: _Blank | None = None) -> Any:
        """What a variable holds for those statements, or an attribute of `owner`."""
        source, assigned = self._source, self._stored.get(name, [])
        if any(it and last_name(it) in source.classes for it in assigned):
            return _Blank(names)
        if name in self._boards:
            return names["_board"]
        functions = source.functions.get(name, [])
        if len(functions) == 1 and not source.is_search(functions[0]):
            function = names.define(functions[0])
            return (
                functools.partial(function, owner) if source.is_method(functions[0]) else function
            )
        if owner is None and name in BUILTINS and hasattr(builtins, name):
            return getattr(builtins, name)
        if len(assigned) < 2 and owner is None and name in source.namespace:
            loaded = source.namespace[name]
            return loaded if is_mark(loaded) or isinstance(loaded, EnumMeta) else _Blank(names)
        if is_turn(name) or is_mark_of(name, MARK | AI) and not words(name) <= AI:
            return names["_mark"]
        values = source.values(assigned[0]) if len(assigned) == 1 and assigned[0] else []
        return values[0] if len(values) == 1 and values[0] is not UNKNOWN else _Blank(names)


class _Names(dict[str, Any]):
    def __init__(self, placing: Placing, board: Any) -> None:
        super().__init__(__builtins__={}, _board=board, _blank=_Blank(self))
        self.placing = placing

    def __missing__(self, name: str) -> Any:
        return self.placing.value(name, self)

    def define(self, function: ast.FunctionDef) -> Any:
        plain = copy.copy(function)
        plain.decorator_list = []
        flags = __future__.annotations.compiler_flag
        exec(compile(ast.Module([plain], []), "<board>", "exec", flags), self)
        return self.pop(function.name)

    def run(self, statement: ast.stmt, returned: Any) -> None:
        """Runs it in a function and a loop, as it may `return` or `break`."""
        shared = ", ".join([RETURNED, *_assigned(statement, ast.Name)])
        function: Any = ast.parse(f"def _run():\n global {shared}\n for _ in 0,: pass").body[0]
        if isinstance(statement, ast.AnnAssign) and statement.value:
            statement = ast.Assign([statement.target], statement.value)
        function.body[1].body = [statement]
        self[RETURNED] = returned
        self.define(ast.fix_missing_locations(function))()


class _Blank:
    """Any object of the file's, or anything unknown. It may be a mark, but decides nothing."""

    def __init__(self, names: _Names) -> None:
        self.__names = names

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return self.__names.placing.value(name, self.__names, self)

    def __call__(self, *_: Any, **__: Any) -> _Blank:
        return self

    def __bool__(self) -> NoReturn:
        raise TypeError


def _assigned(statement: ast.stmt, *kinds: Any) -> set[str]:
    stored = (it for it in ast.walk(statement) if isinstance(getattr(it, "ctx", None), ast.Store))
    return {last_name(it) for it in stored if isinstance(it, kinds)}
