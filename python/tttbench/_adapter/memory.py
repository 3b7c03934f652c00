"""What a player remembers between calls, so that each game can start from a fresh state."""

from __future__ import annotations

from collections.abc import Callable, Collection

from .aliases import may_change
from .reach import Reach
from .saved import Cache, Container, Saved, are_equal

# This much state is compared after every call. The rest is compared before each game.
MAX_WATCHED = 300
MAX_WATCHED_SIZE = 5000
# More data than this, such as a model's weights, is compared before each game only if the code
# may change it. Otherwise it is compared ever more seldom, in case a library does.
MAX_LARGE_SIZE = 100_000
# A search adds more entries than this to its table. A record of one game has fewer.
MAX_RECORD_SIZE = 50


class Memory:
    """A piece of state that changes moves from `_watched` or `_large` to `state` or `tables`."""

    def __init__(self, reach: Reach, note: Callable[[str], None]) -> None:
        self._reach, self._note = reach, note
        self.places = {it.place for it in reach.saved}
        self.state: list[Saved] = []
        # Dicts that only gain entries, as a cache of values does.
        self.tables: list[Saved] = []
        # The caches that last from game to game.
        self.kept: list[Saved] = []
        self._watched: list[Saved] = []
        self._large: list[Saved] = []
        room = MAX_WATCHED_SIZE
        for saved in reach.saved:
            is_small = saved.size <= room // 2 and len(self._watched) < MAX_WATCHED
            (self._watched if is_small else self._large).append(saved)
            room -= saved.size * is_small
        self._looks = self._games_unseen = 0
        self._is_worth_a_look = (
            bool(reach.variables_written)
            or sum(it.size for it in self._large) <= MAX_LARGE_SIZE
            or may_change(reach.functions, reach.values)
        )

    def sees_every_change(self) -> bool:
        """Whether all of the player's data is compared after each call."""
        return not self._large

    def look(self, between_games: bool = False) -> bool:
        """Finds what has changed. Says whether anything has since the start."""
        if not between_games:
            self._looks += 1
            self._compare(self._watched)
        if self._large:
            is_due = self._is_worth_a_look if between_games else not self._looks & (self._looks - 1)
            self._games_unseen += between_games and not is_due and self._looks > 0
            if is_due:
                count = len(self.state)
                self._compare(self._large)
                if self._games_unseen and len(self.state) > count:
                    self._note("leaked")
                self._games_unseen = 0
        return bool(self.state or self.tables)

    def _compare(self, unchanged: list[Saved]) -> None:
        for saved in [it for it in unchanged if it.has_changed()]:
            unchanged.remove(saved)
            is_table = self._is_table(saved)
            (self.tables if is_table else self.state).append(saved)
            if not isinstance(saved, Cache):
                self._note("cache" if is_table and is_a_search_table(saved) else "state")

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
        self.tables, self.kept = [], [*self.kept, *caches]
        if self.state:
            self._note("state")
        # What `functools` stores follows from its arguments, unless the function reads a variable.
        may_vary = self.state or self._reach.variables_written
        if any(may_vary or not isinstance(it, Cache) for it in self.kept):
            self._note("kept_cache")

    def stop_keeping(self) -> None:
        self.state, self.kept = self.state + self.kept, []
        self._note("state")

    def restore_all(self) -> None:
        """Leaves only the caches of `functools` as they are, since those cannot be restored."""
        for saved in self._reach.saved:
            if not isinstance(saved, Cache) and saved.has_changed():
                saved.restore()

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


def is_a_search_table(table: Saved) -> bool:
    return isinstance(table, Container) and len(table.owner) - table.size > MAX_RECORD_SIZE


def are_alike(one: list[Saved], other: list[Saved]) -> bool:
    return are_equal([it.value for it in one], [it.value for it in other])
