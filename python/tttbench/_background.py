"""Keeps libraries' background threads from drawing the random numbers that a seed gave a player.

A Dask worker, for one, draws from `random` to space its heartbeats. If it did so during a move, the
function would get other numbers, and a shard would hold other games than the same seed's whole run.
"""

from __future__ import annotations

import random
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

# What libraries use to spread out their timers and their requests.
FUNCTIONS = ("choice", "randint", "random", "randrange", "sample", "shuffle", "uniform")
SPARE = random.Random()


@contextmanager
def kept_apart() -> Iterator[None]:
    """Diverts only the threads that exist now. Later ones may be the player's own."""
    others = {thread.ident for thread in threading.enumerate()} - {threading.get_ident()}
    real = {name: getattr(random, name) for name in FUNCTIONS if others}
    vars(random).update({name: _diverted(name, it, others) for name, it in real.items()})
    try:
        yield
    finally:
        vars(random).update(real)


def _diverted(name: str, real: Callable[..., Any], threads: set[int | None]) -> Callable[..., Any]:
    def draw(*arguments: Any, **keywords: Any) -> Any:
        is_library = (
            threading.get_ident() in threads and "-packages" in sys._getframe(1).f_code.co_filename
        )
        return (getattr(SPARE, name) if is_library else real)(*arguments, **keywords)

    return draw
