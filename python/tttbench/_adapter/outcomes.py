"""Scripts the shared generators, so that a function can be run through every random outcome."""

from __future__ import annotations

import itertools
import math
import random
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from functools import lru_cache
from threading import get_ident
from typing import Any

from .generators import SHARED, Generators

CHOICES = random.choices
SPARE = random.Random(0)


class CannotList(BaseException):
    """The outcomes cannot all be listed. Not an Exception, since the function might catch that."""


class Script:
    """Replaces the shared generators, and gives their draws scripted results."""

    def __init__(self, generators: Generators, namespace: dict[str, Any]) -> None:
        self._generators, self._namespace = generators, namespace
        self.follow([], 1)

    def follow(self, draws: list[int], max_outcomes: int) -> None:
        """Draws beyond the given ones come out as 0."""
        self._draws, self._max_outcomes = draws, max_outcomes
        # How many outcomes each draw had, and the product of those.
        self.options: list[int] = []
        self.outcomes = 1
        # The chance of this run is its weight over `outcomes`.
        self.weight: int | Fraction = 1
        self.has_failed = False

    @contextmanager
    def in_place(self) -> Iterator[None]:
        numpy = self._generators.numpy
        self._real_numpy_choice: Any = numpy and numpy.choice
        swaps: list[Any] = [(vars(random), "choices", CHOICES, self._choices)]
        swaps += [(vars(numpy), "choice", numpy.choice, self._numpy_choice)] if numpy else []
        # The player's module may have imported these functions by name.
        swaps += [
            (self._namespace, name, self._namespace[name], stand_in)
            for _, name, real, stand_in in swaps
            if name in self._namespace and any(self._namespace[name] is it for it in _forms(real))
        ]
        # choice, randrange, randint, shuffle and sample all draw with this.
        SHARED._randbelow = self._draw
        for namespace, name, _, stand_in in swaps:
            namespace[name] = stand_in
        try:
            yield
        finally:
            del SHARED._randbelow
            for namespace, name, real, _ in swaps:
                namespace[name] = real

    def _is_on_another_thread(self) -> bool:
        """Draws on the player's other threads come in no fixed order, so they cannot be listed."""
        if get_ident() == self._generators.thread:
            return False
        self.has_failed |= self._generators.works_for_a_player()
        return True

    def _draw(self, options: int) -> int:
        if self._is_on_another_thread():
            return int(type(SHARED)._randbelow(SHARED, options))
        if options == 0:
            raise IndexError("Cannot choose from an empty sequence")
        number = len(self.options)
        draw = self._draws[number] if number < len(self._draws) else 0
        self.options.append(options)
        self.outcomes *= options
        if self.outcomes > self._max_outcomes or draw >= options:
            self.has_failed = True
            raise CannotList
        return draw

    def _weighted_draw(self, weights: Sequence[Any]) -> int:
        possible = [(option, _simplest(float(it))) for option, it in enumerate(weights) if it > 0]
        option, weight = possible[self._draw(len(possible))]
        self.weight *= weight * len(possible) / sum(weight for _, weight in possible)
        return option

    def _choices(
        self, population: Sequence[Any], weights: Any = None, *, cum_weights: Any = None, k: int = 1
    ) -> list[Any]:
        if self._is_on_another_thread():
            return CHOICES(population, weights, cum_weights=cum_weights, k=k)
        weights = weights if weights is None else list(weights)
        # The real function raises the right errors for bad arguments.
        SPARE.choices(population, weights, cum_weights=cum_weights)
        if cum_weights is not None:
            weights = [
                high - low for low, high in zip(itertools.chain([0], cum_weights), cum_weights)
            ]
        weights = [1] * len(population) if weights is None else weights
        return [population[self._weighted_draw(weights)] for _ in range(k)]

    def _numpy_choice(self, a: Any, size: Any = None, replace: bool = True, p: Any = None) -> Any:
        numpy = sys.modules["numpy"]
        if self._is_on_another_thread():
            return self._real_numpy_choice(a, size, replace, p)
        # The real function raises the right errors, and shows the shape of the result.
        example = numpy.random.default_rng(0).choice(a, size, replace, p)
        items = numpy.arange(a) if numpy.ndim(a) == 0 else numpy.asarray(a)
        weights, picks = [1] * len(items) if p is None else list(p), []
        for _ in range(1 if size is None else numpy.size(example)):
            picks.append(self._weighted_draw(weights))
            weights[picks[-1]] *= bool(replace)
        if size is None:
            return picks[0] if numpy.ndim(a) == 0 else items[picks[0]]
        return items[picks].reshape(numpy.shape(example))


def _forms(function: Any) -> list[Any]:
    """A function, and the one inside it if other threads are being kept from that."""
    return [function, getattr(function, "__wrapped__", function)]


@lru_cache(4096)
def _simplest(weight: float) -> Fraction:
    """A float such as 1 / 3 stands for that fraction."""
    near = Fraction(weight).limit_denominator(10_000)
    return near if math.isclose(near, weight, rel_tol=1e-12) else Fraction(weight)
