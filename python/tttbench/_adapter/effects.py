"""Which globals a statement may read or set, also through the functions that it calls."""

from __future__ import annotations

import ast
from collections.abc import Iterable

from .names import ADDING, CHANGING
from .sources import SCOPES, statements


class Effects:
    """Goes by names alone, so a call of `x.move()` counts for every method `move` in the file."""

    def __init__(self, tree: ast.Module, starts: Iterable[ast.stmt]) -> None:
        self.reads: set[str] = set()
        # Names that get a value, or whose list, dict or object is changed.
        self.sets: set[str] = set()
        functions: dict[str, list[ast.stmt]] = {}
        for it in statements(tree):
            if isinstance(it, ast.ClassDef):
                made_by = [part for part in it.body if getattr(part, "name", "") == "__init__"]
                functions.setdefault(it.name, []).extend(made_by)
            elif isinstance(it, SCOPES):
                functions.setdefault(it.name, []).append(it)
        waiting = [(it, False) for it in starts]
        for statement, is_called in waiting:
            if isinstance(statement, SCOPES) and not is_called:
                self.sets.add(statement.name)
                continue
            for name in self._add(list(ast.walk(statement)), is_called):
                waiting += [(it, True) for it in functions.pop(name, [])]

    def _add(self, nodes: list[ast.AST], is_function: bool) -> set[str]:
        """Gives the names and attributes that the nodes mention."""
        names = [it for it in nodes if isinstance(it, ast.Name)]
        assigned = {it.id for it in names if not isinstance(it.ctx, ast.Load)}
        local: set[str] = set()
        if is_function:
            local = assigned | {it.arg for it in nodes if isinstance(it, ast.arg)}
            local -= {name for it in nodes if isinstance(it, ast.Global) for name in it.names}
        read = {it.id for it in names if isinstance(it.ctx, ast.Load)} - local
        self.reads |= read
        self.sets |= (assigned | set(filter(None, map(_changed, nodes)))) - local
        return read | {it.attr for it in nodes if isinstance(it, ast.Attribute)}


def _changed(node: ast.AST) -> str | None:
    """The `x` of `x[0][1] = 2`, `x.turn = 1` or `x.append(3)`."""
    if not isinstance(node, (ast.Attribute, ast.Subscript)):
        return None
    if isinstance(node.ctx, ast.Load) and getattr(node, "attr", "") not in ADDING | CHANGING:
        return None
    while isinstance(node, (ast.Attribute, ast.Subscript)):
        node = node.value
    return node.id if isinstance(node, ast.Name) else None
