"""Asks a network about many positions at once."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ._adapter.errors import Error, WrongGame
from ._adapter.generators import Generators, state_of
from ._adapter.reach import Reach
from ._asking import add_note

try:
    import numpy
except ImportError:
    raise Error("batches need NumPy: pip install numpy") from None

# This many of a network's first calls are made twice, to detect random numbers that we cannot see.
REPEATED_CALLS = 3


class BatchAsker:
    def __init__(
        self,
        function: Callable[[Any, Any], Any],
        label: str,
        game: str,
        logits: bool,
        greedy: bool,
        generators: Generators,
        note: Callable[[str], None],
    ) -> None:
        if game.startswith("domemo"):
            raise WrongGame(f"{game} has no board to make planes of")
        self._function, self._label, self._logits, self._greedy = function, label, logits, greedy
        self._generators, self._note, self._repeats = generators, note, REPEATED_CALLS
        self._own_generators = generators.borrow(Reach([function]).generators, [])
        self._is_random = False

    def answer(self, cells: bytes, legal: bytes, shape: tuple[int, int, int], seed: int) -> bytes:
        """A double for each action of each position."""
        generators = self._generators
        generators.is_active = True
        try:
            found = self._seeded(cells, legal, shape, seed)
            self._repeats -= 1
            if generators.is_unseedable:
                generators.is_unseedable = False
                self._note("unseeded")
            elif self._repeats >= 0 and self._seeded(cells, legal, shape, seed) != found:
                self._note("varies")
            return found
        finally:
            generators.is_active = False

    def _seeded(self, cells: bytes, legal: bytes, shape: tuple[int, int, int], seed: int) -> bytes:
        generators, own = self._generators, self._own_generators
        if not self._is_random:
            generators.watch()
            states, found = list(map(state_of, own)), self._weights(cells, legal, shape)
            if generators.are_untouched() and list(map(state_of, own)) == states:
                return found
            self._is_random = True
            self._note("random")
        generators.seed(seed, own)
        return self._weights(cells, legal, shape)

    def _weights(self, cells: bytes, legal: bytes, shape: tuple[int, int, int]) -> bytes:
        count, height, width = shape
        planes = numpy.frombuffer(cells, numpy.uint8).reshape(count, 2, height, width)
        mask = numpy.frombuffer(legal, numpy.bool_).reshape(count, -1)
        try:
            returned = self._function(planes.astype(numpy.float32), mask.copy())
        except Exception as error:
            add_note(error, f"{self._label} was given planes of the shape {planes.shape}")
            raise
        weights = numpy.where(mask, self._array(returned, mask.shape), -numpy.inf)
        best = weights.max(axis=1, keepdims=True)
        if not numpy.isfinite(best).all():
            raise Error(
                f"{self._label}: it returned NaN or an infinity as the best weight of a position"
            )
        if self._greedy:
            weights = (weights == best).astype(numpy.float64)
        elif self._logits:
            weights = numpy.exp(weights - best)
        elif ((weights < 0) & mask).any():
            raise Error(
                f"{self._label}: it returned a negative weight; for logits, give logits=True"
            )
        return weights.tobytes()

    def _array(self, returned: Any, shape: tuple[int, ...]) -> Any:
        wanted = f"return one array of the shape {shape}"
        try:
            weights = numpy.asarray(returned, numpy.float64)
        except (TypeError, ValueError, RuntimeError) as error:
            raise Error(
                f"{self._label}: what it returned is no array ({error}); {wanted}"
            ) from None
        if weights.shape != shape:
            raise Error(f"{self._label}: it returned the shape {weights.shape}; {wanted}")
        return weights
