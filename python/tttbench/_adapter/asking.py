"""Takes a player through its games: a fresh state for each game, and one call for each turn.

Whatever needs a second call, such as the test of its caches, happens between games.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Collection
from math import inf
from time import monotonic
from types import GeneratorType
from typing import Any, NamedTuple

from .adapted import Adapted
from .aliases import may_change
from .containment import is_self_contained
from .deciding import Decider
from .generators import Generators
from .memory import Memory, is_a_search_table
from .reach import Reach
from .replies import Position, Weights
from .saved import Cache, Saved

# Caches are emptied for at least this many games and seconds, before they are tested.
FRESH_GAMES = 4
FRESH_SECONDS = 0.25
# An audit's game is often one question, so this many are enough however quick they are.
FRESH_GAMES_OF_AN_AUDIT = 16
# The seconds that a small cache must save in a game, to be kept.
MIN_SAVING = 0.001
# A cache that lasts is tested again whenever the games have grown by this factor, as long as those
# tests have taken no more than these seconds and this share of the time.
RETEST_GROWTH = 1.15
SECONDS_FOR_RETESTS = 1.0
SHARE_FOR_RETESTS = 0.05
NEVER = 2**62
# We cannot watch the clock or these libraries' generators. Only a repeated game shows their use.
UNWATCHED = {"time", "datetime", "torch", "tensorflow", "keras"}
SECONDS_FOR_REPEATS = 2.0
# How often the player is searched again for generators that it has made while it played.
MAX_SEARCHES = 8
# The live board shows only what is printed after the last of these. See its `overheard.rs`.
NEW_ANSWER, NEW_RUN = "\x1enew answer", "\x1enew run"


class Call(NamedTuple):
    """A question that can be asked again, and its answer."""

    ask: Callable[[], tuple[Weights, Any]]
    answer: tuple[Weights, Any]
    seconds: float


class Asker:
    # Whether to print NEW_ANSWER and NEW_RUN.
    marks_runs = False

    def __init__(
        self,
        player: Adapted,
        generators: Generators,
        note: Callable[[str], None],
        before_rerun: Callable[[], None] = lambda: None,
    ) -> None:
        """`note` is told what is observed of the player, in the words of Rust's `Observation`."""
        self.player, self._generators, self._on_rerun = player, generators, before_rerun
        self._tell, self._noted = note, set[str]()
        self.reach = reach = Reach(player.roots, player.methods)
        self.memory = Memory(reach, self.note)
        self.own_generators = generators.borrow(reach.generators, [])
        self._decider = Decider(
            player, generators, self.own_generators, self.memory, self._before_rerun
        )

        names = {*reach.names.mentioned, *reach.libraries}
        self._is_unwatched = (
            bool(names & UNWATCHED)
            or player.is_from_a_library
            or reach.holds_a_closed_object
            or (reach.is_cut_short and may_change(reach.functions, reach.values))
        )
        has_variables = bool(reach.variables_written - player.supplied) or player.listens
        may_draw = bool(reach.generators) or "random" in names
        self._needs_care = may_draw or self._is_unwatched or player.listens
        # Whether the player can be called without seeding or recording, which is much quicker.
        self._is_plain = not (self._needs_care or has_variables)
        # Calls a player with the numbers of a seed, but leaves the generators untouched.
        self._quick: Callable[[Position, int], Any] | None = None
        self._game_number, self._games, self._searches = -1, 0, 0
        self._last_game, self._games_begun = -1, 0
        self._retest_at, self._retest_seconds, self._began = NEVER, 0.0, monotonic()
        self._game: list[Call] | None = None
        self._fresh_games: list[list[Call]] = []
        self._is_audited = self.has_given_up = self._are_caches_tested = False
        self._seconds_for_repeats, self._fresh_seconds = SECONDS_FOR_REPEATS, 0.0
        if has_variables:
            self.note("variables")
        if player.listens:
            self.note("listens")
        is_watched = player.gets_fresh_arguments and self.memory.sees_every_change()
        if self._is_plain and is_watched and is_self_contained(reach):
            self.note("self_contained")

    def _before_rerun(self) -> None:
        self._on_rerun()
        self._mark(NEW_RUN)

    def _mark(self, marker: str) -> None:
        if self.marks_runs:
            print(marker, file=sys.stderr)

    def note(self, observation: str) -> None:
        if observation not in self._noted:
            self._noted.add(observation)
            self._tell(observation)

    def answer(
        self, position: Position, need: str, seed: int, game: int, move: str | None = None
    ) -> Any:
        """The player's reply, for `weights` to read. `need` is "move", "sample" or "odds".

        `move` is what this turn led to, if the player is being taken through an earlier game.
        """
        generators = self._generators
        try:
            if game != self._last_game:
                self._count_game(game)
            quick = self._quick
            if self._is_plain or quick and need == "move" and move is None:
                generators.is_active = True
                # A call costs as much as a small player, so none is made here in vain.
                if not generators.is_in_step:
                    generators.watch()
                if self.marks_runs:
                    self._mark(NEW_ANSWER)
                returned = quick(position, seed) if quick else self.player.decide(position)
                if type(returned) is GeneratorType:
                    # A generator's code runs only now, and may draw random numbers.
                    returned = list(returned)
                if self.memory.places and self.memory.look():
                    self._take_care()
                    self._game_number, self._game = game, None
                if generators.are_untouched():
                    return returned
                # A library drew random numbers. The state was fresh, so ask again with a seed.
                self._take_care()
                self._needs_care = True
                self._look_for_generators()
                self.memory.reset()
                self._before_rerun()
            self.begin_game(game)
            self._mark(NEW_ANSWER)
            return self._answer(position, need, seed, move)
        except Exception as error:
            self._explain(error, position)
            raise
        finally:
            generators.is_active = False

    def _count_game(self, number: int) -> None:
        """What even a player that is called plainly needs before each game."""
        self._last_game = number
        self._games_begun += 1
        if self.memory.places and (
            self.memory.look(between_games=True) or self._games_begun >= self._retest_at
        ):
            self._take_care()

    def _take_care(self) -> None:
        self._is_plain, self._quick = False, None

    def begin_game(self, number: int) -> None:
        if number != self._last_game:
            self._count_game(number)
        if number == self._game_number:
            return
        finished, self._game, self._game_number = self._game, [], number
        if finished:
            self._games += 1
            self._look_for_unseeded(finished)
            self._retest_caches(finished)
            self._test_caches(finished)
        self._start_afresh()

    def end_game(self, position: Position, game: int) -> None:
        self.begin_game(game)
        self.player.catch_up(position)
        self.memory.look()

    def _explain(self, error: Exception, position: Position) -> None:
        """A hook for subclasses, which may add to the exception or raise a better one."""

    def _answer(self, position: Position, need: str, seed: int, move: str | None) -> Weights:
        decider, generators, began = self._decider, self._generators, monotonic()
        self._is_audited |= need != "move"
        # Once one position's outcomes could not be listed, the result cannot be exact anyway.
        is_listed = need == "sample" or need == "odds" and not self.has_given_up

        def ask() -> tuple[Weights, Any]:
            if self.player.listens:
                generators.seed(seed ^ 1, self.own_generators)
                self.player.catch_up(position)
            if move is not None:
                return decider.repeating(position, seed, move), None
            if is_listed:
                found = decider.all_outcomes(position, need == "odds")
                if found is not None:
                    return found, None
                self.has_given_up = True
                self.note("random")
            return decider.seeded(position, seed), generators.next_numbers()

        # A game in which the player fails is not recorded.
        calls, self._game, generators.is_active = self._game, None, True
        try:
            answer = ask()
        finally:
            self.memory.look()
            self._look_for_generators()
        if calls is not None:
            calls.append(Call(ask, answer, monotonic() - began))
        self._game = calls
        is_recorded = self._needs_care or self._games_begun >= self._retest_at
        self._is_plain = not (is_recorded or self.memory.state or self.memory.tables)
        return answer[0]

    def _look_for_generators(self) -> None:
        generators = self._generators
        if generators.is_unseedable:
            generators.is_unseedable, self._needs_care = False, True
            self.note("unseeded")
        if generators.seeds_given and self._searches < MAX_SEARCHES:
            self._searches, self._needs_care = self._searches + 1, True
            found = Reach(self.player.roots, self.player.methods).generators
            generators.borrow(found, self.own_generators)

    def _start_afresh(self, but: Collection[Saved] = ()) -> None:
        if not self.player.resets_itself:
            self.memory.reset(but)
        self.player.begin_game()

    def _repeats(self, games: list[list[Call]], keeping: Collection[Saved] = ()) -> bool:
        """Whether the player gives the same answers again, with as many random numbers."""
        self._generators.is_active = True
        try:
            for game in games:
                self._start_afresh(but=keeping)
                for call in game:
                    self._before_rerun()
                    if call.ask() != call.answer:
                        return False
            return True
        except Exception:
            return False
        finally:
            self._generators.is_active = False
            self.memory.look()

    def _look_for_unseeded(self, game: list[Call]) -> None:
        """Replays the first games, and then ever fewer, to detect what is not seeded or reset."""
        is_due = self._games < 8 or self._games & (self._games - 1) == 0
        if self._is_unwatched and is_due:
            seconds = sum(call.seconds for call in game)
            if seconds < self._seconds_for_repeats:
                self._seconds_for_repeats -= seconds
                if not self._repeats([game]):
                    self.note("varies")
                    self._seconds_for_repeats = 0

    def _test_caches(self, game: list[Call]) -> None:
        """Lets caches last from game to game, if that saves time and changes no answer so far."""
        tables, games = self.memory.tables, self._fresh_games
        caches = [] if self._are_caches_tested and not tables else self.memory.possible_caches()
        if not caches:
            return
        games.append(game)
        self._fresh_seconds += sum(call.seconds for call in game)
        has_enough = len(games) >= FRESH_GAMES and self._fresh_seconds >= FRESH_SECONDS
        if not (has_enough or self._is_audited and len(games) >= FRESH_GAMES_OF_AN_AUDIT):
            return
        # A search's table is told by what one game adds to it.
        doubtful = [
            it
            for it in caches
            if not (it in tables and (isinstance(it, Cache) or is_a_search_table(it)))
        ]
        if not self._repeats(games, caches):
            caches = tables if caches != tables and self._repeats(games, tables) else []
        slowest = max(games, key=lambda game: sum(call.seconds for call in game))
        tested = caches
        for it in doubtful:
            if it in caches and not self._saves_time(it, caches, slowest):
                caches = [other for other in caches if other is not it]
        if caches and caches != tested and not self._repeats(games, caches):
            caches = []
        self.memory.keep(caches)
        self._are_caches_tested, self._fresh_games, self._fresh_seconds = True, [], 0.0
        if caches:
            self._retest_at = self._games_begun + 2

    def _saves_time(self, cache: Saved, caches: list[Saved], game: list[Call]) -> bool:
        """A flag or a note of the game does not, and may change an answer that no test has met."""

        def seconds(keeping: list[Saved]) -> float:
            full = [it.again() for it in caches if not isinstance(it, Cache)]
            began = monotonic()
            taken = monotonic() - began if self._repeats([game], keeping) else inf
            for saved in full:
                saved.restore()
            return taken

        others = [it for it in caches if it is not cache]
        # Twice, since the machine may hold up one run.
        return all(seconds(others) > 2 * seconds(caches) + MIN_SAVING for _ in range(2))

    def _retest_caches(self, game: list[Call]) -> None:
        """Plays a game again with empty caches, since a fuller cache may change an answer."""
        if self._games_begun < self._retest_at:
            return
        began, kept = monotonic(), self.memory.kept
        last, self._retest_at = self._retest_at, int(self._games_begun * RETEST_GROWTH) + 2
        if self._retest_seconds > SECONDS_FOR_RETESTS + SHARE_FOR_RETESTS * (began - self._began):
            return
        # One of `functools` cannot be put back, so it is emptied only when the games have doubled.
        has_doubled = self._retest_at.bit_length() > last.bit_length()
        full = [it.again() for it in kept if not isinstance(it, Cache)]
        for saved in kept:
            if has_doubled or not isinstance(saved, Cache):
                saved.restore()
        if self._repeats([game]):
            for saved in full:
                saved.restore()
        else:
            self.memory.stop_keeping()
            self._retest_at = NEVER
            if not self._noted & {"varies", "unseeded"}:
                self.note("leaked")
        self._retest_seconds += monotonic() - began
