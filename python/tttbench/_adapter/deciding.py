"""One decision of a player: a seeded run, or a run for each outcome of its random numbers."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from time import monotonic
from typing import Any

from .adapted import Adapted
from .generators import Generators, state_of
from .memory import Memory, are_alike
from .outcomes import CannotList, Script
from .replies import Position, Weights, weights
from .saved import Saved

# This many outcomes are listed however long that takes.
FEW_OUTCOMES = 32
# For exact odds, more are listed: up to every order of nine moves, within these time limits.
MAX_OUTCOMES = 362_880
TIME_FOR_A_POSITION = 10.0
TIME_FOR_ALL_POSITIONS = 90.0
# The first runs may be unusually slow, so the total time is projected only after these seconds.
SLACK = 0.2
# How many seeds are tried to make a player repeat a move, if its outcomes cannot be listed.
SEEDS_TO_REPEAT = 200


class Decider:
    def __init__(
        self,
        player: Adapted,
        generators: Generators,
        own_generators: list[Any],
        memory: Memory,
        before_rerun: Callable[[], None],
    ) -> None:
        self._decide, self._generators, self._memory = player.decide, generators, memory
        self._script, self._before_rerun = Script(generators, player.namespace), before_rerun
        self._time_for_listing = TIME_FOR_ALL_POSITIONS
        self._own_generators = own_generators

    def seeded(self, position: Position, seed: int) -> Weights:
        self._generators.seed(seed, self._own_generators)
        return weights(self._decide(position), position)

    def repeating(self, position: Position, seed: int, move: str) -> Weights:
        """Leaves the player in the state that it has after playing `move`, if it ever does."""
        checkpoint = self._memory.checkpoint()
        try:
            return self._listed(position, MAX_OUTCOMES, checkpoint, until=move)
        except CannotList:
            for attempt in range(SEEDS_TO_REPEAT):
                self._rerun_from(checkpoint)
                found = self.seeded(position, (seed + attempt) % 2**32)
                if move in found:
                    break
            return found

    def all_outcomes(self, position: Position, is_for_exact_odds: bool) -> Weights | None:
        """The weights over all random outcomes, or None, with the state restored, if unlistable."""
        has_time = is_for_exact_odds and self._time_for_listing > 0
        checkpoint, numpy = self._memory.checkpoint(), self._generators.numpy
        try:
            return self._listed(position, MAX_OUTCOMES if has_time else FEW_OUTCOMES, checkpoint)
        except CannotList:
            self._rerun_from(checkpoint)
        has_loaded_numpy = self._generators.numpy is not numpy
        return self.all_outcomes(position, is_for_exact_odds) if has_loaded_numpy else None

    def _rerun_from(self, checkpoint: list[Saved]) -> None:
        self._memory.return_to(checkpoint)
        self._before_rerun()

    def _listed(
        self, position: Position, limit: int, checkpoint: list[Saved], until: str | None = None
    ) -> Weights:
        self._generators.watch()
        with self._script.in_place():
            runs = self._runs(position, limit, checkpoint, until)
        if not self._script.options:
            return dict(next(iter(runs))[0])
        chances: Weights = {}
        for (found, chance, outcomes), count in runs.items():
            share = Fraction(count * chance, outcomes) / sum(Fraction(it) for _, it in found)
            for word, weight in found:
                chances[word] = chances.get(word, 0) + share * Fraction(weight)
        return chances

    def _runs(
        self, position: Position, limit: int, checkpoint: list[Saved], until: str | None
    ) -> Counter[Any]:
        """Runs the player through every outcome. Counts the runs by their answer and chance."""
        script, began = self._script, monotonic()
        own_states = list(map(state_of, self._own_generators))
        runs: Counter[Any] = Counter()
        states: dict[Any, list[Saved]] = {}
        unseen: list[list[int]] = [[]]
        for done in range(1, limit + 1):
            draws = unseen.pop()
            script.follow(draws, limit)
            found = weights(self._decide(position), position)
            if (
                not self._generators.are_untouched()
                or list(map(state_of, self._own_generators)) != own_states
                or script.has_failed
                or len(script.options) < len(draws)
                or (script.options and until is None and self._hides_its_draws(found, states))
            ):
                break
            runs[tuple(found.items()), script.weight, script.outcomes] += 1
            for options in script.options[len(draws) :]:
                unseen += [[*draws, draw] for draw in range(1, options)]
                draws = [*draws, 0]
            spent, expected = monotonic() - began, max(done, script.outcomes)
            if not unseen or until in found:
                self._time_for_listing -= spent * (done > FEW_OUTCOMES)
                return runs
            is_hopeless = spent / done * expected > TIME_FOR_A_POSITION and spent > SLACK
            if is_hopeless and min(limit, expected) > FEW_OUTCOMES:
                break
            self._rerun_from(checkpoint)
        raise CannotList

    def _hides_its_draws(self, found: Weights, states: dict[Any, list[Saved]]) -> bool:
        """Whether the player remembers more of its random numbers than its move shows.

        Its later moves then depend on chance that no list of this turn's outcomes holds.
        """
        if not self._memory.places:
            return False
        state = self._memory.checkpoint()
        return not all(are_alike(states.setdefault(move, state), state) for move in found)
