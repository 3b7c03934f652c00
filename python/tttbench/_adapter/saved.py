"""One saved piece of a player's state, which can tell whether it has changed and be restored."""

from __future__ import annotations

import array
import copy
import io
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from itertools import chain
from types import CellType
from typing import Any, Union

from .errors import UsedAStandIn

MISSING: Any = object()
SCALARS = {int, float, complex, str, bytes, bool, type(None), range}
CONTAINERS = (dict, list, set, deque, bytearray, array.array)


def is_array(value: Any) -> bool:
    return type(value).__name__ in ("ndarray", "matrix", "recarray") and value.flags.writeable


def are_equal(one: Any, other: Any) -> bool:
    """Values that cannot be compared, such as lists of arrays, count as different."""
    try:
        return bool(one == other)
    except (Exception, UsedAStandIn):
        return False


def _objects_in(keys: Iterable[Any]) -> list[Any]:
    """The functions and other objects in a dict's keys. It is quick where all are boards."""
    level, nests, found = list(keys), (tuple, frozenset), []
    while kinds := set(map(type, level)) - SCALARS:
        if others := kinds.difference(nests):
            found += [it for it in level if type(it) in others]
        level = list(chain.from_iterable(it for it in level if type(it) in nests))
    return found


class Variable:
    """A global variable, whose owner is a dict, or an attribute, or a variable of a closure."""

    size = 1

    def __init__(self, owner: Any, name: str) -> None:
        self.owner, self.name = owner, "cell_contents" if isinstance(owner, CellType) else name
        self.place = id(owner), name
        self.value = self.current()

    def current(self) -> Any:
        owner = self.owner
        if type(owner) is dict:
            return owner.get(self.name, MISSING)
        if hasattr(owner, "__dict__"):
            return vars(owner).get(self.name, MISSING)
        try:
            return object.__getattribute__(owner, self.name)
        except (AttributeError, ValueError):
            return MISSING

    def set(self, value: Any) -> None:
        owner = self.owner
        if isinstance(owner, type) or type(owner) is not dict and not hasattr(owner, "__dict__"):
            delattr(owner, self.name) if value is MISSING else setattr(owner, self.name, value)
            return
        namespace = owner if type(owner) is dict else vars(owner)
        if value is MISSING:
            del namespace[self.name]
        else:
            namespace[self.name] = value

    def has_changed(self) -> bool:
        return self.current() is not self.value

    def restore(self) -> None:
        if self.has_changed():
            self.set(self.value)

    def again(self) -> Variable:
        return Variable(self.owner, self.name)

    def contents(self) -> list[Any]:
        return [self.value]

    def was_unset(self) -> bool:
        return self.value is MISSING or self.value is None or isinstance(self.value, bool)


class Container:
    """A list, a dict, a set or the like. It is restored in place, since others may refer to it."""

    def __init__(self, owner: Any) -> None:
        self.owner, self.place, self.size = owner, (id(owner), ""), len(owner)
        self.value: Any = dict(owner) if isinstance(owner, dict) else copy.copy(owner)

    def has_changed(self) -> bool:
        owner, before = self.owner, self.value
        # Dicts are equal in any order, but a player can tell the order.
        is_dict = isinstance(owner, dict)
        return not are_equal(owner, before) or is_dict and not are_equal([*owner], [*before])

    def restore(self) -> None:
        if isinstance(self.owner, array.array):
            self.owner[:] = self.value
            return
        self.owner.clear()
        (self.owner.update if hasattr(self.owner, "update") else self.owner.extend)(self.value)

    def again(self) -> Container:
        return Container(self.owner)

    def contents(self) -> list[Any]:
        if not isinstance(self.value, dict):
            return list(self.value)
        factory = self.owner.default_factory if isinstance(self.owner, defaultdict) else None
        return [factory, *self.value.values(), *_objects_in(self.value)]

    def was_unset(self) -> bool:
        return not self.value

    def has_only_gained_keys(self, other_than: set[str]) -> bool:
        owner, before = self.owner, self.value
        return (
            isinstance(owner, dict)
            and all(owner.get(key, MISSING) is value for key, value in before.items())
            and not any(key in owner and key not in before for key in other_than)
        )


class Array:
    """A NumPy array."""

    def __init__(self, owner: Any) -> None:
        self.owner, self.place, self.size = owner, (id(owner), ""), owner.nbytes // 64
        self._copy, self.value = owner.copy(), owner.tobytes()

    def has_changed(self) -> bool:
        return bool(self.owner.tobytes() != self.value)

    def restore(self) -> None:
        self.owner[...] = self._copy

    def again(self) -> Array:
        return Array(self.owner)

    def contents(self) -> list[Any]:
        return []

    def was_unset(self) -> bool:
        return False


class Buffer:
    """A `StringIO` or a `BytesIO`."""

    KINDS = (io.StringIO, io.BytesIO)

    def __init__(self, owner: Any) -> None:
        self.owner, self.place = owner, (id(owner), "")
        self.value = owner.getvalue(), owner.tell()
        self.size = len(self.value[0]) // 64

    def has_changed(self) -> bool:
        return not self.owner.closed and (self.owner.getvalue(), self.owner.tell()) != self.value

    def restore(self) -> None:
        if self.has_changed():
            self.owner.__setstate__((self.value[0], *self.owner.__getstate__()[1:]))
            self.owner.seek(self.value[1])

    def again(self) -> Buffer:
        return Buffer(self.owner)

    def contents(self) -> list[Any]:
        return []

    def was_unset(self) -> bool:
        return False


class Cache:
    """A function with `functools.cache`. It can only be emptied."""

    size = 1

    def __init__(self, owner: Any) -> None:
        self.owner, self.place = owner, (id(owner), "")
        self.value = owner.cache_info().currsize

    def has_changed(self) -> bool:
        return bool(self.owner.cache_info().currsize != self.value)

    def restore(self) -> None:
        self.owner.cache_clear()

    def again(self) -> Cache:
        return self

    def contents(self) -> list[Any]:
        return []

    def was_unset(self) -> bool:
        return True


Saved = Union[Variable, Container, Array, Buffer, Cache]


class Rewindable:
    """Stands in for an iterator, which cannot be saved. Its whole state is the number `taken`."""

    def __init__(self, source: Iterator[Any]) -> None:
        self._source, self.taken = source, 0
        self._items: list[Any] = []

    def __iter__(self) -> Rewindable:
        return self

    def __next__(self) -> Any:
        if self.taken == len(self._items):
            self._items.append(next(self._source))
        self.taken += 1
        return self._items[self.taken - 1]
