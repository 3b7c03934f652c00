#!/usr/bin/env python3
"""Times a slow function with one worker and with two, and rewrites results/workers.md.

The Python that runs it needs the package.
"""

import functools
import time
from collections.abc import Callable

from benchkit import medians, table, write_page

import tttbench as tb

METHOD = """\
The function searches five plies ahead in Python, without pruning. Each time is the median of three
runs, made in turn, and includes starting the workers."""
GAME = "connect4"


def value(position: tb.Position, plies: int) -> int:
    if position.result or plies == 0:
        return -(position.result in ("o", "x"))
    return max(-value(position.play(move), plies - 1) for move in position.legal)


def slow(position: tb.Position) -> str:
    return max(position.legal, key=lambda move: -value(position.play(move), 4))


def row(name: str, work: Callable[..., tb.Result]) -> list[str]:
    def seconds(workers: int | None) -> float:
        began = time.perf_counter()
        work(slow, game=GAME, seed=1, workers=workers)
        return time.perf_counter() - began

    alone, two = medians(3, [functools.partial(seconds, it) for it in (None, 2)])
    return [name, f"{alone:.1f} s", f"{two:.1f} s", f"{alone / two:.2f}"]


rows = [
    row("A match of 50 rounds", lambda it, **options: tb.match(it, "safe", n=50, **options)),
    row("An audit of 1,000 positions", functools.partial(tb.audit, questions=0)),
]
page = [METHOD, table("Work | Without workers | `workers=2` | Speed-up", rows)]
write_page("workers", "A slow function on two cores", page)
