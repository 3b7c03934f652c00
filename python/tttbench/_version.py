"""Tells one version of a function from another, for records and shards.

A function may have no file, as in a notebook, and its file may also hold the code that picks the
shard. So its version is the code and the values that it uses, as they are in memory.
"""

from __future__ import annotations

import dis
import functools
import hashlib
import importlib.util
import inspect
import json
import os
import sys
import sysconfig
from collections import defaultdict
from collections.abc import Iterator
from enum import Enum
from pathlib import Path
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from ._adapter.names import Names, names_in
from ._set_order import may_follow_set_order

CONSTANTS = (type(None), bool, int, float, complex, str, bytes, range)
CONTAINERS = (list, tuple, set, frozenset, dict)
# Classes of the standard library whose objects hold settings.
NAMESPACES = ("SimpleNamespace", "Namespace")
# How far to follow objects and containers that are inside each other.
MAX_DEPTH = 12


def version(name: str, function: Any, arguments: dict[str, Any]) -> str:
    """The JSON of a `Version` of `crates/runner/src/spec/version.rs`."""
    code = Code(function)
    # Repeats until no new function is found: code names attributes, which may hold more code.
    count = -1
    while count != len(code.functions):
        count = len(code.functions)
        values = Values(code)
        values.add("the function", function)
        for key, value in arguments.items():
            values.add(f"the argument `{key}`", value)
        for found in list(code.functions.values()):
            values.add_variables(found)
    parts = {key: _digest(sorted(texts)) for key, texts in values.texts.items()}
    parts.update(code.digests())
    is_ordered = may_follow_set_order(list(code.functions.values()), values.set_names)
    set_order = _digest(hash("tttbench")) if is_ordered else None
    return json.dumps({"name": name, "parts": parts, "set_order": set_order})


class Code:
    """The user's functions that a player can reach, and what they do with names."""

    def __init__(self, player: Any) -> None:
        self._package = _package(getattr(player, "func", player))
        self.functions: dict[int, FunctionType] = {}
        self.names = Names()
        self._imported: set[str] = set()

    def is_own(self, value: Any) -> bool:
        """Whether a function, class or module is the user's, and no library's."""
        package = _package(value)
        if package == "tttbench" or package in sys.stdlib_module_names - {"__main__"}:
            return False
        file = getattr(sys.modules.get(package), "__file__", None)
        return package == self._package or not file or not _is_installed(file)

    def add(self, function: FunctionType) -> None:
        if id(function) not in self.functions:
            self.functions[id(function)] = function
            self.names.add(names_in(function.__code__))
            imports = (it for it in _steps(function.__code__) if it.opname == "IMPORT_NAME")
            self._imported.update(it.argval.partition(".")[0] for it in imports)

    def digests(self) -> dict[str, str]:
        """Bytecode is what runs, but only the source can be compared between Python versions."""
        by_name = defaultdict(list)
        for function in self.functions.values():
            by_name[function.__qualname__].append(function.__code__)
        parts = {}
        for name, codes in by_name.items():
            bytecode = _digest(sorted(set(map(_bytecode, codes))))
            parts[f"`{name}`"] = f"{sys.implementation.cache_tag}:{bytecode}"
            try:
                sources = {inspect.getsource(code).strip() for code in codes}
            except (OSError, SyntaxError):
                continue
            parts[f"`{name}`"] += f" source:{_digest(sorted(sources))}"
        # A function may not have imported these yet.
        for path in filter(None, map(_own_file, self._imported)):
            parts[path.name] = _digest(path.read_bytes().splitlines())
        return parts


class Values:
    """The values that a player's code reads and does not change, as texts by their names."""

    def __init__(self, code: Code) -> None:
        self._code = code
        self.texts: dict[str, set[str]] = defaultdict(set)
        self.set_names: set[str] = set()
        # Texts by the value's id. The value is kept too, so that its id is not reused.
        self._seen: dict[int, tuple[Any, str]] = {}

    def add(self, part: str, value: Any, name: str = "", depth: int = 0) -> None:
        if isinstance(value, (set, frozenset)) and not all(type(it) is int for it in value):
            self.set_names.add(name or part.partition("`")[2].strip("`"))
        # What the code changes is state, such as a cache or a counter.
        if name not in self._code.names.written and (text := self._text(value, depth)):
            self.texts[part].add(text)

    def add_variables(self, function: FunctionType) -> None:
        code = function.__code__
        used = {step.argval for step in _steps(code) if step.opname in ("LOAD_GLOBAL", "LOAD_NAME")}
        variables = {key: it for key, it in function.__globals__.items() if key in used}
        for name, cell in zip(code.co_freevars, function.__closure__ or ()):
            try:
                variables[name] = cell.cell_contents
            except ValueError:
                continue
        parameters = reversed(code.co_varnames[: code.co_argcount])
        variables.update(zip(parameters, reversed(function.__defaults__ or ())))
        self._add_named({**variables, **(function.__kwdefaults__ or {})}, 0)

    def _add_named(self, values: dict[str, Any], depth: int) -> None:
        for name, value in sorted(values.items()):
            if not name.startswith("__") or callable(value):
                self.add(f"the value of `{name}`", value, name, depth)

    def _text(self, value: Any, depth: int) -> str:
        """Empty for a value that cannot be compared between processes."""
        kind = type(value)
        if isinstance(value, str) and os.path.isabs(value) or depth > MAX_DEPTH:
            return ""
        if kind in CONSTANTS or isinstance(value, Enum):
            return hex(value) if kind is int else repr(value)
        if id(value) not in self._seen:
            # A placeholder, since the value may contain itself.
            self._seen[id(value)] = (value, "")
            self._seen[id(value)] = (value, self._object_text(value, depth))
        return self._seen[id(value)][1]

    def _object_text(self, value: Any, depth: int) -> str:
        kind = type(value)
        if isinstance(value, CONTAINERS):
            return self._container_text(value, depth + 1)
        if isinstance(value, functools.partial):
            return self._text([value.func, value.args, value.keywords], depth)
        if isinstance(value, MethodType):
            return self._text([value.__func__, value.__self__], depth)
        if isinstance(value, (staticmethod, classmethod, property)):
            return self._text(value.fget if isinstance(value, property) else value.__func__, depth)
        if isinstance(value, FunctionType):
            self._text(getattr(value, "__wrapped__", None), depth + 1)
            if self._code.is_own(value):
                self._code.add(value)
            return value.__qualname__
        if hasattr(kind, "tobytes") and hasattr(kind, "shape"):
            return _array_text(value)
        if hasattr(kind, "detach") and hasattr(kind, "numpy"):
            return _array_text(value.detach().cpu().double().numpy())
        self._add_members(value, depth + 1)
        # The weights of a network of PyTorch or Keras.
        for method in ("state_dict", "get_weights"):
            if hasattr(kind, method) and callable(value):
                weights = getattr(value, method)()
                return self._text([*weights.values()] if method == "state_dict" else weights, depth)
        return ""

    def _container_text(self, value: Any, depth: int) -> str:
        # A cache may be filled under another name, as an argument. Settings have words for keys.
        may_be_cache = isinstance(value, defaultdict) or (
            isinstance(value, (dict, set))
            and bool(self._code.names.written - self._code.names.assigned)
            and not all(isinstance(key, str) and key.isidentifier() for key in value)
        )
        if may_be_cache:
            for function in filter(callable, value.values() if isinstance(value, dict) else ()):
                self._text(function, depth)
            return ""
        if isinstance(value, dict):
            items = [f"{self._text(k, depth)}:{self._text(it, depth)}" for k, it in value.items()]
        else:
            items = [self._text(item, depth) for item in value]
        # A dict that was made from a set has the set's order.
        if isinstance(value, (set, frozenset, dict)):
            items.sort()
        return _digest(items) if any(items) else ""

    def _add_members(self, value: Any, depth: int) -> None:
        is_class, is_module = isinstance(value, type), isinstance(value, ModuleType)
        members = dict(vars(value)) if hasattr(value, "__dict__") else {}
        if is_class or is_module:
            if not self._code.is_own(value):
                return
            for base in value.__bases__ if is_class else ():
                self._text(base, depth)
        else:
            self._text(type(value), depth)
            self._text(members.get("__wrapped__"), depth)
            if not self._code.is_own(type(value)) and type(value).__name__ not in NAMESPACES:
                return
        for member in members.values():
            # A framework may call any method.
            if is_class and isinstance(member, FunctionType):
                self._text(member, depth)
        mentioned = self._code.names.mentioned
        self._add_named({key: it for key, it in members.items() if key in mentioned}, depth)


def _package(value: Any) -> str:
    if isinstance(value, FunctionType):
        # A library's decorator copies `__module__` from the user's function.
        return str(value.__globals__.get("__name__")).partition(".")[0]
    name = value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", "")
    return str(name).partition(".")[0]


def _is_installed(file: str) -> bool:
    path = Path(file)
    in_library = not {"site-packages", "dist-packages"}.isdisjoint(path.parts)
    return in_library or path.is_relative_to(sysconfig.get_path("stdlib"))


def _own_file(module: str) -> Path | None:
    try:
        spec = importlib.util.find_spec(module) if module not in ("", "tttbench") else None
    except (ImportError, ValueError):
        return None
    is_own = spec and spec.origin and spec.has_location and not _is_installed(spec.origin)
    return Path(spec.origin) if spec and spec.origin and is_own else None


def _steps(code: CodeType) -> Iterator[dis.Instruction]:
    """The instructions of `code`, including those of the functions defined inside it."""
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _steps(constant)


def _bytecode(value: Any) -> str:
    """The bytecode as text, without file names and line numbers."""
    if isinstance(value, CodeType):
        return _digest([value.co_code, value.co_names, [*map(_bytecode, value.co_consts)]])
    return repr(sorted(map(repr, value)) if isinstance(value, frozenset) else value)


def _array_text(array: Any) -> str:
    if getattr(getattr(array, "dtype", None), "hasobject", False):
        return ""
    return f"{array.shape} {hashlib.sha256(array.tobytes()).hexdigest()}"


def _digest(value: Any) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:16]
