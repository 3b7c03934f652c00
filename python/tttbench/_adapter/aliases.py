"""Whether code may change lasting data under another name, as in `row = Q[s]; row[0] = 1`.

Each name and expression gets a mask. Its bit n says that a lasting list, dict or array may lie n
subscripts down. A name has one mask in all functions, and doubt sets a bit.
"""

from __future__ import annotations

import ast
import inspect
import textwrap
from collections import defaultdict
from collections.abc import Iterable
from types import CodeType, FunctionType
from typing import Any

from .names import ADDING, CHANGING
from .saved import CONTAINERS, is_array

# Deeper than this, every bit is set.
MAX_DEPTH = 4
MUTATING = {*ADDING, *CHANGING, "sort", "reverse", "discard", "popitem", "rotate", "fill", "put"}
# Functions that change their first argument.
MUTATORS = {"shuffle", "heappush", "heappop", "heapify", "insort", "setitem", "copyto", "at"}
PICKING = {"get", "pop", "setdefault", "max", "min", "next", "choice"}
COPYING = {"list", "tuple", "dict", "sorted", "reversed", "iter", "copy", "values", "filter"}
PAIRING = {"items", "enumerate", "zip"}
# What these return holds nothing of their arguments.
MEASURING = set("len sum str int float abs any all keys index count argmax dot deepcopy".split())


def tree_of(code: CodeType) -> ast.AST | None:
    try:
        return ast.parse(textwrap.dedent(inspect.getsource(code)))
    except (OSError, SyntaxError):
        return None


def name_of(node: ast.AST) -> str:
    return node.id if isinstance(node, ast.Name) else getattr(node, "attr", "")


def may_change(functions: Iterable[FunctionType], values: Iterable[tuple[str, Any]]) -> bool:
    """Whether the functions may change, in place, one of these values or what it holds."""
    trees = [tree_of(function.__code__) for function in functions]
    nodes = [node for tree in trees if tree for node in ast.walk(tree)]
    flow, before = _Flow(nodes), None
    for name, value in values:
        flow.masks[name] |= _mask([value])
    while before != flow.masks:
        before = flow.masks.copy()
        if any(map(flow.changes, nodes)):
            return True
    return None in trees


def _mask(level: list[Any], depth: int = 0) -> int:
    level = [it for it in level if isinstance(it, (*CONTAINERS, tuple)) or is_array(it)]
    if not level or depth == MAX_DEPTH:
        return -1 if level else 0
    mask, below = 0, list[Any]()
    for it in level:
        # A row of an array is a view of it.
        mask |= (1 << it.ndim) - 1 if is_array(it) else not isinstance(it, tuple)
        below += () if is_array(it) else it.values() if isinstance(it, dict) else it
    return mask | _mask(below, depth + 1) << 1


def _held(mask: int) -> int:
    """The mask of a new container that holds such a value."""
    return mask << 1 if mask < 1 << MAX_DEPTH else -2


class _Flow:
    def __init__(self, nodes: list[ast.AST]) -> None:
        self.masks: dict[str, int] = defaultdict(int)
        self._functions: dict[str, list[ast.FunctionDef]] = defaultdict(list)
        for it in nodes:
            if isinstance(it, ast.FunctionDef):
                self._functions[it.name].append(it)

    def changes(self, node: Any) -> bool:
        """Passes masks on to the names that `node` sets, and says if it may change lasting data."""
        if isinstance(node, (ast.Assign, ast.AnnAssign, ast.NamedExpr)):
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                self._bind(target, self._of(node.value))
        elif isinstance(node, (ast.For, ast.comprehension)):
            self._bind(node.target, self._of(node.iter) >> 1)
        elif isinstance(node, ast.FunctionDef):
            for it in ast.walk(node):
                if isinstance(it, (ast.Return, ast.Yield)):
                    mask = self._of(it.value)
                    self.masks[node.name + "()"] |= _held(mask) if type(it) is ast.Yield else mask
        elif isinstance(node, ast.AugAssign):
            self._bind(node.target, self._of(node.value) & ~1)
            return bool(self._of(node.target) & 1)
        elif isinstance(node, ast.Subscript) and not isinstance(node.ctx, ast.Load):
            return bool(self._of(node.value) & 1)
        elif isinstance(node, ast.Call):
            return self._call_changes(node)
        return False

    def _call_changes(self, call: ast.Call) -> bool:
        name, masks = name_of(call.func), [self._of(it) for it in call.args]
        # A capital letter starts the name of a class.
        for function in self._functions.get("__init__" if name[:1].isupper() else name, []):
            parameters = [it.arg for it in function.args.args if it.arg not in ("self", "cls")]
            for parameter, mask in zip(parameters, masks):
                self.masks[parameter] |= mask
        for keyword in call.keywords:
            self.masks[str(keyword.arg)] |= self._of(keyword.value)
        if name in MUTATING and isinstance(call.func, ast.Attribute):
            for mask in masks:
                self._bind(call.func.value, _held(mask) | mask & ~1)
            return bool(self._of(call.func.value) & 1)
        return name in MUTATORS and any(mask & 1 for mask in masks[:1])

    def _bind(self, target: ast.AST, mask: int) -> None:
        if isinstance(target, (ast.Tuple, ast.List)):
            for it in target.elts:
                self._bind(it, mask >> 1)
        elif isinstance(target, ast.Subscript):
            self._bind(target.value, _held(mask))
        elif name_of(target):
            self.masks[name_of(target)] |= mask

    def _of(self, node: Any) -> int:
        if isinstance(node, (ast.Name, ast.Attribute)):
            return self.masks[name_of(node)] | self.masks[name_of(node) + "()"]
        if isinstance(node, ast.Subscript):
            return self._of(node.value) >> (not isinstance(node.slice, ast.Slice))
        if isinstance(node, ast.Call):
            return self._returned(node)
        if node is None or isinstance(node, (ast.Compare, ast.comprehension, ast.Lambda)):
            return 0
        mask = self._any_of(ast.iter_child_nodes(node))
        if isinstance(node, (ast.IfExp, ast.BoolOp, ast.NamedExpr, ast.Starred)):
            return mask
        return mask & ~1 if isinstance(node, (ast.BinOp, ast.UnaryOp)) else _held(mask)

    def _returned(self, call: ast.Call) -> int:
        name = name_of(call.func)
        if name in self._functions or name in MEASURING:
            return self.masks[name + "()"]
        owner, given = self._of(getattr(call.func, "value", None)), self._any_of(call.args)
        if name in PICKING:
            return (owner | given) >> 1 | (given if len(call.args) > 1 else 0)
        if name in COPYING or name in PAIRING:
            return ((owner | given) & ~1) << (name in PAIRING and (owner | given) < 1 << MAX_DEPTH)
        return owner | given

    def _any_of(self, nodes: Iterable[ast.AST]) -> int:
        mask = 0
        for it in nodes:
            mask |= self._of(it)
        return mask
