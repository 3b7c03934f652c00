"""Keeps other threads from drawing the random numbers that a seed gave a player.

A Dask worker, for one, draws from `random` to space its heartbeats. If it did so during a move, the
function would get other numbers, and would seem random even if it is not. So such threads get
copies of the shared generators.
"""

from __future__ import annotations

import copy
import functools
import random
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from types import CodeType, FrameType, FunctionType
from typing import Any

from ._adapter.generators import NUMPY, SHARED, set_state, state_of
from ._adapter.names import codes_in
from ._adapter.reach import is_users

# All other methods of `random.Random` draw through these two.
DRAWING = ("random", "getrandbits")
SEEDING = ("seed", "getstate", "setstate")
WAITING_MODULES = ("threading", "queue")


class OtherThreads:
    """The threads that exist when a command starts. Later ones may be the player's own."""

    def __init__(self) -> None:
        self._thread = threading.get_ident()
        self._others = {it.ident for it in threading.enumerate()} - {self._thread}
        self._codes: set[CodeType] = set()
        shared = {"random": SHARED}
        if NUMPY in sys.modules:
            shared[NUMPY] = sys.modules[NUMPY].mtrand._rand
        self._shared = shared if self._others else {}
        self._copies = {module: copy.deepcopy(it) for module, it in self._shared.items()}
        self._used: set[str] = set()

    def __enter__(self) -> OtherThreads:
        return self

    def __exit__(self, *_: object) -> None:
        """The other threads go on with their own series of numbers."""
        for module in self._used:
            set_state(self._shared[module], state_of(self._copies[module]))

    def add_player(self, functions: Iterable[FunctionType]) -> None:
        self._codes.update(code for it in functions for code in codes_in(it.__code__))

    def works_for_a_player(self) -> bool:
        """Whether this thread does, as that of a pool may."""
        if threading.get_ident() not in self._others:
            return True
        frames = list(_frames(sys._getframe()))
        users = [it for it in frames if is_users(it.f_globals) and not _is_installed(it)]
        if not users:
            return not any(map(_is_installed, frames))
        if users[-1].f_code in self._codes:
            return True
        player = sys._current_frames().get(self._thread)
        return player is not None and player.f_globals.get("__name__") in WAITING_MODULES

    @contextmanager
    def diverted(self) -> Iterator[None]:
        with ExitStack() as undo:
            if self._others:
                self._divert_all(undo)
            yield

    def _divert_all(self, undo: ExitStack) -> None:
        diverted: dict[int, Any] = {}
        for module, shared in self._shared.items():
            namespace = vars(sys.modules[module])
            methods = [key for key, it in namespace.items() if _is_method_of(it, shared)]
            for name in (*DRAWING, *SEEDING) if module == "random" else {*methods, "seed"}:
                diverted[id(namespace[name])] = self._divert(module, name, namespace[name])
        for name in DRAWING:
            setattr(SHARED, name, diverted[id(vars(random)[name])])
            undo.callback(delattr, SHARED, name)
        # The user's modules may have imported the functions by name.
        namespaces = [getattr(it, "__dict__", {}) for it in list(sys.modules.values())]
        for namespace in namespaces:
            if namespace.get("__name__") in self._shared or is_users(namespace):
                for name, value in list(namespace.items()):
                    if id(value) in diverted:
                        namespace[name] = diverted[id(value)]
                        undo.callback(namespace.__setitem__, name, value)

    def _divert(self, module: str, name: str, real: Callable[..., Any]) -> Callable[..., Any]:
        thread = self._thread

        @functools.wraps(real)
        def draw(*arguments: Any, **keywords: Any) -> Any:
            if threading.get_ident() == thread or self.works_for_a_player():
                return real(*arguments, **keywords)
            self._used.add(module)
            return getattr(self._copies[module], name)(*arguments, **keywords)

        return draw


def _is_method_of(value: Any, owner: Any) -> bool:
    return getattr(value, "__self__", None) is owner


def _is_installed(frame: FrameType) -> bool:
    is_ours = str(frame.f_globals.get("__name__")).startswith("tttbench")
    return "-packages" in frame.f_code.co_filename and not is_ours


def _frames(frame: FrameType | None) -> Iterator[FrameType]:
    while frame:
        yield frame
        frame = frame.f_back
