"""Reads from a function's bytecode which variables can affect its answer, and which it changes."""

from __future__ import annotations

import dis
from collections.abc import Iterator, Sequence
from functools import lru_cache
from types import CodeType

LOADS = ("LOAD_GLOBAL", "LOAD_NAME", "LOAD_DEREF", "LOAD_FAST", "LOAD_ATTR", "LOAD_METHOD")
ASSIGNMENTS = ("STORE_GLOBAL", "STORE_DEREF", "STORE_ATTR", "DELETE_GLOBAL", "DELETE_ATTR")
# Methods that add to a container and return nothing.
ADDING = {"append", "appendleft", "add", "extend", "insert", "update"}
# As those, for a file or a `StringIO`.
WRITING = {"write", "writelines"}
# Other ways to change a container.
CHANGING = {"pop", "popleft", "remove", "clear", "setdefault"}


class Names:
    """The names of variables and attributes in some code. A dict keeps their order repeatable."""

    def __init__(self) -> None:
        self.mentioned: dict[str, None] = {}
        # Names whose value is used. A log or a counter that is only added to is not among them.
        self.read: set[str] = set()
        self.globals: set[str] = set()
        self.assigned: set[str] = set()
        # Names that are assigned, or changed in place, outside a constructor.
        self.written: set[str] = set()
        self.assigns_attributes = False
        self.strings: set[str] = set()
        # The packages that the code imports when it runs.
        self.imported: set[str] = set()

    def add(self, other: Names) -> None:
        self.mentioned.update(other.mentioned)
        self.read |= other.read
        self.globals |= other.globals
        self.assigned |= other.assigned
        self.written |= other.written
        self.assigns_attributes |= other.assigns_attributes
        self.strings |= other.strings
        self.imported |= other.imported


def codes_in(code: CodeType) -> Iterator[CodeType]:
    """`code`, and the functions defined inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes_in(constant)


@lru_cache(4096)
def names_in(code: CodeType) -> Names:
    """The names that `code` uses, including those of the functions defined inside it."""
    names, steps = Names(), list(dis.get_instructions(code))
    for index, step in enumerate(steps):
        if step.opname.startswith(LOADS):
            # One instruction may load two variables.
            *others, name = step.argval if isinstance(step.argval, tuple) else [step.argval]
            following = steps[index + 1 :]
            is_written = _is_only_written(name, following)
            names.mentioned.update(dict.fromkeys([*others, name]))
            names.read.update(others if is_written else [*others, name])
            if step.opname == "LOAD_GLOBAL" and not is_written:
                names.globals.add(name)
            if is_written or _is_method(following[0], CHANGING):
                names.written.add(name)
        elif step.opname in ASSIGNMENTS:
            names.assigned.add(step.argval)
            names.written.add(step.argval)
            names.assigns_attributes |= step.opname.endswith("_ATTR")
        elif step.opname in ("IMPORT_NAME", "IMPORT_FROM"):
            names.mentioned.update(dict.fromkeys(step.argval.split(".")))
            if step.opname == "IMPORT_NAME":
                names.imported.add(step.argval.partition(".")[0])
    if code.co_name == "__init__":
        names.written.clear()
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            names.add(names_in(constant))
        elif isinstance(constant, str):
            names.strings.add(constant)
    return names


def _is_method(step: dis.Instruction, methods: set[str]) -> bool:
    return step.opname in ("LOAD_ATTR", "LOAD_METHOD") and step.argval in methods


def _is_only_written(name: str, following: Sequence[dis.Instruction]) -> bool:
    """Whether a value that was just loaded is used only as in `x.append(1)`, `x += 1`, `x[0] = 1`.

    It follows the height of the stack to the instruction that takes the value off it.
    """
    height, previous, second = 1, "", None
    for step in following:
        if height == 1 and _is_method(step, ADDING | WRITING):
            return True
        if step.opcode in dis.hasjrel or step.opcode in dis.hasjabs:
            return False
        height += dis.stack_effect(step.opcode, step.arg)
        if height <= 0:
            is_augmented = previous.startswith(("SWAP", "ROT_"))
            if step.opname == "STORE_SUBSCR":
                # The last case is `x[key] = x.get(key, 0) + 1`.
                return height == -1 or is_augmented or second == name
            if step.opname == "STORE_ATTR":
                return is_augmented and (height == 0 or step.argval == name)
            return step.opname in ASSIGNMENTS and step.argval == name
        if step.opname.startswith("STORE_"):
            # A copy of the value goes to another variable.
            return False
        previous, second = step.opname, step.argval if height == 2 else second
    return False
