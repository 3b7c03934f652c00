"""Finds what a player can reach: its code, the state that this code reads, and its generators.

It follows only the names that the code mentions, so the other variables of a notebook are left
alone. It saves only what belongs to the user's own code, and not the insides of libraries.
"""

from __future__ import annotations

import functools
import itertools
import os
import sys
import sysconfig
from collections import deque
from collections.abc import Iterable
from types import (
    BuiltinMethodType,
    FunctionType,
    GeneratorType,
    MethodType,
    ModuleType,
)
from typing import Any

from .names import Names, names_in
from .saved import (
    CONTAINERS,
    SCALARS,
    Array,
    Buffer,
    Cache,
    Container,
    Rewindable,
    Saved,
    Variable,
    is_array,
)

# Beyond this, what a player's containers hold is not saved.
MAX_OBJECTS = 200_000
# How far to look into a library's object for a generator of random numbers.
LIBRARY_DEPTH = 3
# With these, code can reach a variable by a string.
REFLECTION = ("getattr", "setattr", "hasattr", "globals", "vars", "__dict__")
# Modules whose classes, such as `Queue` and `UserDict`, only wrap a container of the user's.
WRAPPERS = ("queue", "collections")
# Classes of the standard library whose objects only hold the user's attributes.
NAMESPACES = ("types.SimpleNamespace", "argparse.Namespace", "_thread._local")
# Modules of the standard library whose objects may hold state that we cannot save.
STORES = ("sqlite3", "shelve", "dbm", "_dbm", "_gdbm", "mmap", "ctypes", "weakref", "configparser")
# Packages whose other objects hold nothing that a move depends on.
STATELESS = ("numpy", "tttbench", "_tttbench", "_cython", "pygame", "rich", "colorama", "tqdm")
STANDARD_LIBRARY = os.path.join(sysconfig.get_path("stdlib"), "")


def is_users(namespace: dict[str, Any]) -> bool:
    """Whether a module is the user's own, and not a library."""
    name, file = str(namespace.get("__name__")), namespace.get("__file__")
    if name.partition(".")[0] in ("tttbench", "_tttbench"):
        return False
    if not isinstance(file, str):
        return name == "__main__" or getattr(namespace.get("__spec__"), "origin", None) is None
    return not (file.startswith(STANDARD_LIBRARY) or "-packages" + os.sep in file)


def is_generator(value: Any) -> bool:
    """Whether `value` is a random number generator of `random` or NumPy."""
    return any(
        kind.__name__ in ("Random", "RandomState", "Generator")
        and kind.__module__.startswith(("random", "numpy.random"))
        for kind in type(value).__mro__
    )


class Reach:
    def __init__(
        self, roots: Iterable[Any], methods: Iterable[str] = (), only_looks: bool = False
    ) -> None:
        """`methods` are those that tttbench itself calls.

        With `only_looks`, no iterator is replaced, and no local name is taken for a global one.
        """
        self._only_looks, self._modules_held = only_looks, set[int]()
        self.names = Names()
        self.names.mentioned.update(dict.fromkeys(methods))
        self.generators: list[Any] = []
        self.functions: list[FunctionType] = []
        # The packages whose objects the player holds.
        self.libraries: set[str] = set()
        # Whether one of those objects may hold state that cannot be saved.
        self.holds_a_closed_object = False
        # Whether its containers hold more objects than are saved.
        self.is_cut_short = False
        # The variables and attributes that the code mentions, with their values at the start.
        self.values: list[tuple[str, Any]] = []
        # The variables that exist, and that the code both reads and writes.
        self.variables_written: set[str] = set()
        self._seen: dict[int, Any] = {}
        self._queue: deque[tuple[Any, int]] = deque()
        # By name, the owners and values that wait for some code to mention or read that name.
        self._waiting: dict[str, list[tuple[Any, Any]]] = {}
        self._owners: list[tuple[Any, str | None]] = []
        self._saved: list[Saved] = []
        roots = list(roots)
        # The player's own module counts as the user's, even if it is in an installed package.
        self._own_modules = {id(it.__globals__) for it in roots if isinstance(it, FunctionType)}
        self.saved = self._save_all(roots)

    def objects(self) -> Iterable[Any]:
        """All that the player can reach, but for numbers and text."""
        return self._seen.values()

    def save_new(self, values: Iterable[Any]) -> list[Saved]:
        """Saves what can be reached from these values, but could not be reached at the start."""
        before = self._seen, self.generators, self.functions, self.values
        self._seen, self.generators, self.functions, self.values = _Overlay(self._seen), [], [], []
        try:
            return self._save_all(values)
        finally:
            self._seen, self.generators, self.functions, self.values = before

    def _save_all(self, values: Iterable[Any]) -> list[Saved]:
        self._saved, self._owners, self._waiting = [], [], {}
        self._follow(values)
        while self._queue:
            while self._queue:
                self._visit(*self._queue.popleft())
            self._follow_names()
        assigned = self.names.assigned | self._reflected()
        names = sorted(assigned & self._read())
        variables: list[Saved] = [
            Variable(owner, name)
            for owner, only in self._owners
            for name in (names if only is None else [only] * (only in names))
        ]
        return variables + self._saved

    def _reflected(self) -> set[str]:
        is_reflective = any(name in self.names.mentioned for name in REFLECTION)
        return set(filter(str.isidentifier, self.names.strings)) if is_reflective else set()

    def _read(self) -> set[str]:
        return self.names.read | self._reflected()

    def _follow(self, values: Iterable[Any], depth: int = 0) -> None:
        for value in values:
            if type(value) not in SCALARS and id(value) not in self._seen:
                self._seen[id(value)] = value
                self._queue.append((value, depth))

    def _follow_items(self, items: Iterable[Any], depth: int = 0) -> None:
        inside = (it for it in items if type(it) not in SCALARS)
        self._follow(itertools.islice(inside, max(MAX_OBJECTS - len(self._seen), 0)), depth)
        self.is_cut_short |= next(inside, None) is not None

    def _follow_names(self) -> None:
        read = self._read()
        for name in list(self._waiting):
            is_read = name in read
            if not (is_read or name in self.names.mentioned or name.startswith("__")):
                continue
            if is_read and name in self.names.written:
                self.variables_written.add(name)
            for owner, value in self._waiting.pop(name):
                is_data = isinstance(value, (*CONTAINERS, *Buffer.KINDS)) or is_array(value)
                if is_data and not is_read or self._is_only_a_namesake(owner, name):
                    self._waiting.setdefault(name, []).append((owner, value))
                    continue
                self.values.append((name, value))
                if owner is not None and _can_rewind(value) and not self._only_looks:
                    Variable(owner, name).set(rewindable := Rewindable(value))
                    self._follow([rewindable])
                else:
                    self._follow([value])

    def _is_only_a_namesake(self, owner: Any, name: str) -> bool:
        """Whether this is a global variable, and the code means another by its name."""
        is_global = self._only_looks and type(owner) is dict and id(owner) not in self._modules_held
        return is_global and name not in self.names.globals

    def _add_namespace(self, owner: Any, values: dict[str, Any]) -> None:
        self._owners.append((owner, None))
        for name, value in list(values.items()):
            is_method = isinstance(value, FunctionType)
            if isinstance(name, str) and (is_method or not name.startswith("__")):
                self._waiting.setdefault(name, []).append((owner, value))

    def _visit(self, value: Any, depth: int) -> None:
        """`depth` counts the library objects between the user's code and `value`."""
        if is_generator(value):
            self.generators.append(value)
        elif isinstance(value, (MethodType, BuiltinMethodType)):
            self._follow([value.__self__, getattr(value, "__func__", None)], depth)
        elif isinstance(value, FunctionType):
            self._visit_function(value)
        elif isinstance(value, ModuleType):
            self.libraries.add(value.__name__.partition(".")[0])
            self._modules_held.add(id(vars(value)))
            self._visit_module(vars(value))
        elif isinstance(value, type):
            self._visit_class(value)
        elif isinstance(value, (tuple, frozenset)):
            self._follow_items(value, depth)
        elif isinstance(value, Rewindable):
            self._saved.append(Variable(value, "taken"))
        elif isinstance(value, functools.partial):
            self._follow([value.func, value.args, value.keywords])
        elif isinstance(value, (staticmethod, classmethod, property)):
            self._follow([getattr(value, "__func__", None), getattr(value, "fget", None)])
        elif hasattr(type(value), "cache_clear") and hasattr(value, "__wrapped__"):
            self._saved.append(Cache(value))
            self._follow([value.__wrapped__])
        elif depth == 0 and is_array(value):
            self._saved.append(Array(value))
        elif depth == 0 and isinstance(value, Buffer.KINDS) and not value.closed:
            self._saved.append(Buffer(value))
        else:
            self._visit_object(value, depth)

    def _visit_object(self, value: Any, depth: int) -> None:
        kind = type(value)
        if isinstance(value, CONTAINERS) and depth == 0:
            self._saved.append(container := Container(value))
            self._follow_items(container.contents())
        is_namespace = f"{kind.__module__}.{kind.__name__}" in NAMESPACES
        attributes = vars(value) if kind.__dictoffset__ or is_namespace else {}
        self.holds_a_closed_object |= depth == 0 and _is_closed(kind)
        self.libraries.update(str(base.__module__).partition(".")[0] for base in kind.__mro__)
        if is_namespace or is_users_class(kind):
            slots = [name for base in kind.__mro__ for name in vars(base).get("__slots__", ())]
            in_slots = {name: getattr(value, name, None) for name in slots}
            self._add_namespace(value, {**in_slots, **attributes})
            self._follow([kind])
        elif kind.__module__ in WRAPPERS:
            self._follow(list(attributes.values()), depth)
        elif depth < LIBRARY_DEPTH:
            self._follow(list(attributes.values()), depth + 1)

    def _visit_function(self, function: FunctionType) -> None:
        code, cells = function.__code__, function.__closure__ or ()
        contents = [Variable(cell, "").value for cell in cells]
        if id(function.__globals__) not in self._own_modules and not is_users(function.__globals__):
            # A library's function may be a decorator's wrapper around the user's.
            return self._follow(filter(callable, contents), 1)
        self.functions.append(function)
        self.names.add(names_in(code))
        self._visit_module(function.__globals__)
        self._add_namespace(function, vars(function))
        for name, cell, value in zip(code.co_freevars, cells, contents):
            self._owners.append((cell, name))
            self._waiting.setdefault(name, []).append((cell, value))
        parameters = reversed(code.co_varnames[: code.co_argcount])
        defaults = zip(parameters, reversed(function.__defaults__ or ()))
        for name, value in [*defaults, *(function.__kwdefaults__ or {}).items()]:
            self._waiting.setdefault(name, []).append((None, value))

    def _visit_module(self, namespace: dict[str, Any]) -> None:
        if id(namespace) not in self._seen and (
            id(namespace) in self._own_modules or is_users(namespace)
        ):
            self._seen[id(namespace)] = namespace
            self._add_namespace(namespace, namespace)

    def _visit_class(self, kind: type) -> None:
        if is_users_class(kind):
            self._add_namespace(kind, dict(vars(kind)))
            self._follow(kind.__bases__)
            if not all(map(is_users_class, kind.__mro__[:-1])):
                # A base class from a library may call any of this class's methods.
                self._follow(it for it in vars(kind).values() if isinstance(it, FunctionType))


class _Overlay(dict[int, Any]):
    """New entries on top of a dict that stays as it is."""

    def __init__(self, below: dict[int, Any]) -> None:
        self._below = below

    def __contains__(self, key: object) -> bool:
        return key in self._below or super().__contains__(key)


def is_users_class(kind: type) -> bool:
    module = sys.modules.get(kind.__module__)
    is_written_in_python = any(isinstance(it, FunctionType) for it in vars(kind).values())
    return is_users(vars(module)) if module else is_written_in_python


def _is_closed(kind: type) -> bool:
    """Whether a library's class may keep state in its objects."""
    package = str(kind.__module__).partition(".")[0]
    if package == "pyspiel" and kind.__name__.endswith("Game"):
        return False
    file = getattr(sys.modules.get(package), "__file__", None) or ""
    return package in STORES or "-packages" + os.sep in file and not package.startswith(STATELESS)


def _can_rewind(value: Any) -> bool:
    """A generator function that draws random numbers must not give the same ones again."""
    if isinstance(value, GeneratorType):
        return "random" not in value.gi_code.co_names
    kind = type(value)
    return kind.__module__ in ("builtins", "itertools") and hasattr(kind, "__next__")
