"""A player of any style, as the rest of the adapter sees it."""

from __future__ import annotations

import functools
import inspect
import sys
from collections.abc import Callable, Set
from typing import Any

from .replies import Position

Decide = Callable[[Position], Any]


class Adapted:
    # The methods of the user's objects that tttbench calls.
    methods: tuple[str, ...] = ()
    # Whether the player's framework reports the start of a game and the other side's moves.
    listens = False
    # Whether the framework expects the player to reset its own state between games.
    resets_itself = False
    is_from_a_library = False
    # Whether each call gets new arguments, made by us, in which nothing can be kept.
    gets_fresh_arguments = False
    # The seconds for a move and the extra seconds allowed, if the user set a time.
    times: tuple[float, float] | None = None
    # The path as the user wrote it, if the player is in a file.
    path: str | None = None
    # The variables that tttbench sets for each question, which are therefore no state.
    supplied: Set[str] = frozenset()
    # How the player was read, in the fields of Rust's `Reading`, if it has a board or no style.
    reading: dict[str, Any] | None = None
    # The style and the call with which another process can skip working that out.
    settled: list[str] | None = None

    def __init__(self, function: Any, arguments: dict[str, Any], decide: Decide) -> None:
        self.decide, self.namespace = decide, namespace_of(function)
        # The player's state is whatever can be reached from these objects.
        self.roots = [function, *arguments.values()]

    def begin_game(self) -> None:
        pass

    def catch_up(self, position: Position) -> None:
        """Tells the player what has happened since its last turn."""


def namespace_of(function: Any) -> dict[str, Any]:
    """The global names that a function, a method or an object sees."""
    while isinstance(function, functools.partial):
        function = function.func
    own = getattr(inspect.unwrap(function), "__globals__", None)
    return own or getattr(sys.modules.get(type(function).__module__), "__dict__", {})
