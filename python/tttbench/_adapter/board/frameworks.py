"""Tells the style of a file that is named without one."""

from __future__ import annotations

import ast
import inspect
from collections.abc import Iterator
from types import FunctionType
from typing import Any

from ..names import names_in
from .reading import pasted
from .unreadable import Unclear

CS50 = ("minimax", "player", "actions", "result", "terminal")
# The attributes that only the `Position` of the style `py` has.
OF_A_POSITION = {"legal", "actions", "you"}


def style_of(names: dict[str, Any], path: str, call: str) -> tuple[str, str]:
    """The style and the call. A file that follows no framework has the style `board`."""
    name = _name(call)
    found = [it for it in _players(names) if not call or it[1] == name]
    if not found:
        return "board", call
    # Kaggle takes a file's last function, and the helpers before it get the same arguments.
    style, last = found[-1]
    called = {it for _, name in found for it in _mentioned(names[name]) if it != name}
    outer = [it for it in found if it[1] not in called]
    if style == "kaggle" or len(outer) == 1:
        return (style, call or last) if style == "kaggle" else (outer[0][0], call or outer[0][1])
    specs = [pasted(None, f"{style}:{path}:{name}") for style, name in outer or found]
    raise Unclear("several of its functions can play; paste the one that you mean:", specs)


def reading(style: str, path: str, call: str) -> dict[str, Any]:
    spec = f"{style}:{path}:{call}"
    sentence = f"was read in the style {style}. That is {pasted(None, spec)}"
    return {"style": style, "spec": spec, "board": None, "sentence": sentence}


def _name(call: str) -> str | None:
    """The function of `f` or of `f(depth=2)`. Any other text is code for the style `board`."""
    try:
        node = ast.parse(call, mode="eval").body
    except SyntaxError:
        return None
    return getattr(node.func if isinstance(node, ast.Call) and not node.args else node, "id", None)


def _mentioned(value: Any) -> set[str]:
    return set(names_in(value.__code__).mentioned) if isinstance(value, FunctionType) else set()


def _players(names: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """The style and the name of each function that is written for a framework."""
    has_spiel = any(
        "spiel" in str(getattr(it, "__name__", ""))
        for it in names.values()
        if inspect.ismodule(it) or isinstance(it, type)
    )
    for name, value in names.items():
        if getattr(value, "__module__", None) != names["__name__"] or name.startswith("_"):
            continue
        if isinstance(value, FunctionType):
            if style := _style(name, value, names):
                yield style, name
        elif has_spiel and any(hasattr(value, it) for it in ("step", "action_probabilities")):
            if not isinstance(value, type) or not any(type(it) is value for it in names.values()):
                yield "openspiel", name


def _style(name: str, function: FunctionType, names: dict[str, Any]) -> str | None:
    parameters = inspect.signature(function).parameters.values()
    needed = [it.name for it in parameters if it.default is it.empty]
    used = names_in(function.__code__)
    if name == "minimax" and len(needed) == 1 and all(it in names for it in CS50):
        return "cs50"
    if not 1 <= len(needed) <= 2:
        return None
    if needed[0] in ("obs", "observation"):
        is_masked = "action_mask" in [*needed, *used.strings] or "observation" in used.strings
        return "pettingzoo" if is_masked else "kaggle"
    if needed == ["mb"]:
        return "series"
    # A class of the file's own may have such attributes too.
    is_position = len(needed) == 1 and _attributes(function, needed[0]) & OF_A_POSITION
    methods = (
        it for kind in names.values() if isinstance(kind, type) for it in vars(kind).values()
    )
    own = {
        it
        for method in methods
        if isinstance(method, FunctionType)
        for it in names_in(method.__code__).assigned
    }
    return "py" if is_position and not own & OF_A_POSITION else None


def _attributes(function: FunctionType, parameter: str) -> set[str]:
    """What the function reads from a parameter, without calling it."""
    try:
        tree = ast.parse(inspect.getsource(function).strip())
    except (OSError, SyntaxError):
        return set()
    nodes = list(ast.walk(tree))
    called = [it.func for it in nodes if isinstance(it, ast.Call)]
    return {
        it.attr
        for it in nodes
        if isinstance(it, ast.Attribute) and getattr(it.value, "id", "") == parameter
        if it not in called
    }
