"""What a player remembers between calls, so that each game can start from a fresh state."""

from __future__ import annotations

from collections.abc import Callable, Collection

from .reach import Reach
from .saved import Cache, Container, Saved, are_equal

# This much state is compared after every call. The rest is compared before each game.
MAX_WATCHED = 300
MAX_WATCHED_SIZE = 5000
# More data than this, such as a model's weights, is compared ever more seldom, unless the code
# visibly writes to some variable.
MAX_LARGE_SIZE = 100_000


class Memory:
    """A piece of state that changes moves from `_watched` or `_large` to `state` or `tables`."""

    def __init__(self, reach: Reach, on_change: Callable[[], None]) -> None:
        self._reach, self._on_change = reach, on_change
        self.places = {it.place for it in reach.saved}
        self.state: list[Saved] = []
        # Dicts that only gain entries, as a cache of values does.
        self.tables: list[Saved] = []
        self._watched: list[Saved] = []
        self._large: list[Saved] = []
        room = MAX_WATCHED_SIZE
        for saved in reach.saved:
            is_small = saved.size <= room // 2 and len(self._watched) < MAX_WATCHED
            (self._watched if is_small else self._large).append(saved)
            room -= saved.size * is_small
        self._looks = 0
        large_size = sum(it.size for it in self._large)
        self._is_worth_a_look = bool(reach.variables_written) or large_size <= MAX_LARGE_SIZE

    def look(self, between_games: bool = False) -> bool:
        """Finds what the last call has changed. Says whether anything has since the start."""
        self._looks += 1
        is_power_of_two = self._looks & (self._looks - 1) == 0
        is_thorough = is_power_of_two or between_games and self._is_worth_a_look
        for unchanged in [self._watched, self._large] if is_thorough else [self._watched]:
            for saved in [it for it in unchanged if it.has_changed()]:
                unchanged.remove(saved)
                (self.tables if self._is_table(saved) else self.state).append(saved)
                if self.state:
                    self._on_change()
        return bool(self.state or self.tables)

    def look_between_games(self) -> bool:
        """As `look`, with the large state too, so that none of it reaches the next game."""
        return bool(self._large) and self.look(between_games=True)

    def _is_table(self, saved: Saved) -> bool:
        """Whether `saved` may be a cache. A literal key, as in `memory["turn"]`, is a variable."""
        if isinstance(saved, Container):
            return saved.has_only_gained_keys(other_than=self._reach.names.strings)
        return isinstance(saved, Cache)

    def reset(self, but: Collection[Saved] = ()) -> None:
        for saved in self.state + self.tables:
            if saved not in but:
                saved.restore()

    def possible_caches(self) -> list[Saved]:
        """The tables, and what may be filled once on first use, such as a model."""
        return self.tables + [it for it in self.state if it.was_unset()]

    def keep(self, caches: Collection[Saved]) -> None:
        """Lets `caches` last from game to game. The other tables count as state from now on."""
        self.state = [it for it in self.state + self.tables if it not in caches]
        self.tables = []
        if self.state:
            self._on_change()

    def checkpoint(self, with_tables: bool = False) -> list[Saved]:
        """The state in the middle of a game."""
        self.look()
        now = [it.again() for it in self.state + self.tables * with_tables]
        contents = [value for saved in now for value in saved.contents()]
        return now + self._reach.save_new(contents) if now else now

    def return_to(self, checkpoint: list[Saved]) -> None:
        self.look()
        self.reset(but=self.tables)
        for saved in checkpoint:
            if not isinstance(saved, Cache):
                saved.restore()


def are_alike(one: list[Saved], other: list[Saved]) -> bool:
    return are_equal([it.value for it in one], [it.value for it in other])
