"""Gives `random.choice` the numbers of a seed without seeding the generators, which is slow.

`choice`, `randrange`, `randint`, `shuffle` and `sample` all draw through `getrandbits`. A function
that draws in any other way touches the real generators, and is then seeded as usual.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import get_ident
from typing import Any

from ._adapter.generators import SHARED, Generators
from ._adapter.replies import Position, weights
from ._native import Twister

# The function is first seeded as usual for this many turns, so that it is seldom called twice.
TRIALS = 500
# With more draws than this in a turn, Python's own generator is quicker.
MAX_DRAWS = 32
MAX_BITS = 32
NAME = "getrandbits"
ATTRIBUTES: dict[str, Any] = vars(SHARED)
# Other replies, such as iterators, may draw while they are read.
FINISHED = (str, int, list)


class QuickDraws:
    """It may be used only inside `prepared`."""

    def __init__(self, decide: Callable[[Position], Any], generators: Generators) -> None:
        self.real: Callable[[int], int] = SHARED.getrandbits
        self._decide, self._generators, self._twister = decide, generators, Twister(self.real)
        self._seed, self._draw = self._twister.seed, self._twister.bits
        self.trials_left = TRIALS
        self._sizes: list[int] = []

    def decide(self, position: Position, seed: int) -> Any:
        self._seed(seed)
        ATTRIBUTES[NAME] = self._draw
        try:
            returned = self._decide(position)
            return returned if type(returned) in FINISHED else weights(returned, position)
        finally:
            ATTRIBUTES[NAME] = self.real

    @contextmanager
    def trial(self) -> Iterator[None]:
        """Notes the draws of a turn that is seeded as usual."""
        ATTRIBUTES[NAME], self._sizes = self._note, []
        try:
            yield
        finally:
            ATTRIBUTES[NAME] = self.real

    def _note(self, size: int) -> int:
        if len(self._sizes) <= MAX_DRAWS:
            self._sizes.append(size if get_ident() == self._generators.thread else 0)
        return self.real(size)

    def passes(self, seed: int, next_numbers: list[float]) -> bool:
        """Whether `decide` would have made all draws of the trial, after which these came."""
        generators, sizes, twister = self._generators, self._sizes, self._twister
        if generators.seeds_given or len(sizes) > MAX_DRAWS:
            return False
        self.trials_left -= 1
        generators.seed(seed, [])
        twister.seed(seed)
        are_alike = all(0 < it <= MAX_BITS and self.real(it) == twister.bits(it) for it in sizes)
        return are_alike and generators.next_numbers() == next_numbers


@contextmanager
def prepared() -> Iterator[None]:
    """For the time of a command. If a function runs it, that function's draws are set aside."""
    before, draw = ATTRIBUTES.get(NAME), SHARED.getrandbits
    outer = getattr(draw, "__self__", None)
    ATTRIBUTES[NAME] = outer.real if isinstance(outer, (QuickDraws, Twister)) else draw
    try:
        yield
    finally:
        del ATTRIBUTES[NAME]
        ATTRIBUTES.update({NAME: before} if before else {})
