"""Tells whether a player is plain functions and data, and so has nowhere to hide state.

The answer errs towards no: anything that is not listed here counts as a way out.
"""

from __future__ import annotations

import builtins
import functools
from types import BuiltinFunctionType, FunctionType, ModuleType
from typing import Any

from .reach import Reach, is_users

# These have no state, clock or random numbers.
LIBRARIES = {"math", "copy", "itertools", "heapq", "bisect"}
# A set is not among these, since it remembers unseen where its last `pop` was.
DATA = (list, tuple, dict, frozenset, functools.partial)
# The built-in names that lead to files, to other variables, or to an object's address.
WAYS_OUT = {
    *("open", "input", "breakpoint", "eval", "exec", "compile"),
    *("globals", "locals", "vars", "dir", "getattr", "setattr", "delattr", "hasattr"),
    *("id", "hash", "object", "type"),
}
# The starts of attributes that lead into Python itself, as `__class__` and `gi_frame` do.
INSIDES = ("__", "gi_", "cr_", "ag_", "tb_")


def is_self_contained(reach: Reach) -> bool:
    names = reach.names
    return (
        not (reach.is_cut_short or names.assigns_attributes)
        and names.imported <= LIBRARIES
        and not any(map(_is_a_way_out, names.globals & vars(builtins).keys()))
        and not any(name.startswith(INSIDES) for name in names.mentioned)
        and all(map(_is_plain, reach.objects()))
    )


def _is_a_way_out(name: str) -> bool:
    is_pythons_own = getattr(getattr(builtins, name), "__module__", None) == "builtins"
    return name in WAYS_OUT or not is_pythons_own


def _is_plain(value: Any) -> bool:
    if isinstance(value, ModuleType):
        return value.__name__ in LIBRARIES or is_users(vars(value))
    if isinstance(value, FunctionType):
        return value.__globals__.get("__name__") in LIBRARIES or is_users(value.__globals__)
    if isinstance(value, BuiltinFunctionType):
        return value.__module__ in LIBRARIES
    return type(value) in DATA or type(value) is type and value.__module__ in LIBRARIES
