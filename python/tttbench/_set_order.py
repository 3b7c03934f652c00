"""Whether functions may depend on the order of a set of strings, which differs between processes.

Any use of a set counts, unless it is one that is known to ignore the order.
"""

from __future__ import annotations

import ast
import dis
from types import CodeType, FunctionType

from ._adapter.aliases import name_of, tree_of

MAKERS = {"set", "frozenset"}
# Without a key, these give the same for any order.
ORDER_FREE_FUNCTIONS = {"len", "sorted", "min", "max", "any", "all", "bool"}
ORDER_FREE_METHODS = set("add clear discard isdisjoint issubset issuperset remove update".split())
SET_METHODS = {"copy", "difference", "intersection", "symmetric_difference", "union"}
SET_OPERATORS = (ast.BitAnd, ast.BitOr, ast.BitXor, ast.Sub)


def may_follow_set_order(functions: list[FunctionType], set_names: set[str]) -> bool:
    """`set_names` are the variables and attributes that are known to hold sets."""
    trees = [tree_of(function.__code__) for function in functions]
    nodes = [node for tree in trees if tree for node in ast.walk(tree)]
    parents = {child: node for node in nodes for child in ast.iter_child_nodes(node)}
    # The hash of a string differs between processes too.
    if any(isinstance(node, ast.Call) and name_of(node.func) == "hash" for node in nodes):
        return True
    names, count = set(set_names), -1
    while count != len(names):
        count = len(names)
        if not all(_ignores_order(it, parents, names) for it in nodes if _is_set(it, names)):
            return True
    unread = (function.__code__ for function, tree in zip(functions, trees) if tree is None)
    return any(_mentions_a_set(code, names | MAKERS | {"hash"}) for code in unread)


def _is_set(node: ast.AST, names: set[str]) -> bool:
    if isinstance(node, ast.Set):
        return not all(isinstance(it, ast.Constant) and type(it.value) is int for it in node.elts)
    if isinstance(node, ast.BinOp) and isinstance(node.op, SET_OPERATORS):
        sides = (it.func for it in (node.left, node.right) if isinstance(it, ast.Call))
        return any(name_of(side) in ("keys", "items") for side in sides)
    if isinstance(node, (ast.Name, ast.Attribute)):
        return isinstance(node.ctx, ast.Load) and name_of(node) in names
    if isinstance(node, ast.Call):
        # As in `set(moves)`, `set.union(a, b)` and `defaultdict(set)`.
        makers = [getattr(node.func, "value", node.func), *node.args]
        is_test = name_of(node.func) == "isinstance"
        return not is_test and any(isinstance(it, ast.Name) and it.id in MAKERS for it in makers)
    return isinstance(node, ast.SetComp)


def _ignores_order(node: ast.AST, parents: dict[ast.AST, ast.AST], names: set[str]) -> bool:
    """Whether this use of a set ignores its order. Variables assigned the set join `names`."""
    use = parents[node]
    if isinstance(use, (ast.Assign, ast.AnnAssign, ast.AugAssign)):
        targets = use.targets if isinstance(use, ast.Assign) else [use.target]
        names.update(filter(None, map(name_of, targets)))
        return all(map(name_of, targets))
    if isinstance(use, ast.Call) and not use.keywords:
        return name_of(use.func) in ORDER_FREE_FUNCTIONS and len(use.args) == 1
    if isinstance(use, ast.Attribute):
        if use.attr in SET_METHODS:
            return _ignores_order(parents[use], parents, names)
        return use.attr in ORDER_FREE_METHODS
    if isinstance(use, (ast.BinOp, ast.BoolOp)):
        return _ignores_order(use, parents, names)
    is_condition = getattr(use, "test", None) is node
    return is_condition or isinstance(use, (ast.Compare, ast.UnaryOp, ast.Expr))


def _mentions_a_set(code: CodeType, names: set[str]) -> bool:
    """A rougher test, for a function whose source is not available."""
    return (
        not names.isdisjoint(code.co_names + code.co_freevars + code.co_varnames)
        or any(step.opname == "BUILD_SET" for step in dis.get_instructions(code))
        or any(isinstance(it, frozenset) for it in code.co_consts)
        or any(_mentions_a_set(it, names) for it in code.co_consts if isinstance(it, CodeType))
    )
