"""Asks functions in the caller's own process."""

from __future__ import annotations

import json
import threading
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace
from typing import Any, NamedTuple

from ._adapter import styles
from ._adapter.adapted import Adapted
from ._adapter.asking import Asker
from ._adapter.errors import BadReturn, Error, Mistake, WrongGame
from ._adapter.generators import Generators
from ._adapter.reach import Reach, is_users
from ._adapter.replies import Weights, has_named_moves, reply, weights
from ._adapter.saved import Cache, Saved
from ._background import OtherThreads
from ._draws import QuickDraws, prepared
from ._native import Position
from ._players import Player
from ._positions import board_text, position

# Each command within a function takes some of the stack, and Python counts only its own frames.
MAX_NESTED = 8

# The generators belong to the whole process, so threads take turns.
turn = threading.RLock()
_running: list[Borrowed] = []


class Borrowed(NamedTuple):
    """The parts of the caller's process that one command uses, and restores afterwards."""

    generators: Generators
    threads: OtherThreads
    askers: list[LocalAsker]


@contextmanager
def borrowed(earlier: Borrowed | None = None, is_paused: bool = False) -> Iterator[Borrowed]:
    """A worker borrows its process for each task: it goes on from `earlier`, and then pauses."""
    with turn, ExitStack() as stack:
        if len(_running) == MAX_NESTED:
            raise Error(
                f"functions that run commands of tttbench are nested over {MAX_NESTED} deep"
            )
        threads = _running[0].threads if _running else stack.enter_context(OtherThreads())
        generators = earlier.generators if earlier else Generators()
        stack.enter_context(generators.installed())
        generators.works_for_a_player = threads.works_for_a_player
        if not _running:
            stack.enter_context(threads.diverted())
        stack.enter_context(prepared())
        _running.append(Borrowed(generators, threads, earlier.askers if earlier else []))
        try:
            yield _running[-1]
        finally:
            for asker in reversed(_running.pop().askers):
                (asker._step_aside if is_paused else asker.put_back)()


def starter(player: Player, label: str, process: Borrowed) -> Callable[..., Any]:
    """The callback with which the extension starts the player, once it knows the game."""

    def start(game: str, note: Callable[[str], None], _has_ended: object = None) -> Any:
        function, arguments = player._function, player._arguments
        try:
            if player._style == "batch":
                from ._batch import BatchAsker

                process.threads.add_player(Reach([function], only_looks=True).functions)
                return BatchAsker(function, label, process.generators, note)
            if player._rules or has_named_moves(game):
                from ._adapter.games.players import adapt

                # It may be trained now.
                process.generators.seed(0, [])
                local = player._rules and player._rules.local
                adapted = adapt(player._style, function, arguments, game, local)
            elif player._style == "board":
                adapted = _with_its_own_board(player, game, process)
            else:
                adapted = styles.adapt(player._style, function, arguments, game)
        except WrongGame as error:
            raise Error(f"{label}: {error.with_keywords}") from None
        except Mistake as error:
            raise Error(f"{label}: {error.what}\n  hint: {error.hint}") from None
        return LocalAsker(adapted, label, process, note)

    return start


def release(label: str, process: Borrowed) -> None:
    """Lets go of a player that the command no longer needs, so that its memory is freed."""
    for asker in reversed([it for it in process.askers if it._label == label]):
        asker.put_back()
        process.askers.remove(asker)
        for other in asker._sharers:
            other._sharers.remove(asker)


def _with_its_own_board(player: Player, game: str, process: Borrowed) -> Adapted:
    from ._adapter.board.entry import Setting, of_function

    for other in process.askers:
        other._step_aside()
    setting = Setting(lambda moves: position(game, moves), process.generators)
    return of_function(player._function, player._arguments, player._shape, game, setting)


class LocalAsker(Asker):
    """Players that share variables, as in self-play, swap their own values in for each turn."""

    def __init__(
        self, player: Adapted, label: str, process: Borrowed, note: Callable[[str], None]
    ) -> None:
        for other in process.askers:
            other._step_aside()
        super().__init__(player, process.generators, note)
        self._label, places = label, self.memory.places
        self.reading = player.reading and json.dumps(player.reading)
        self._put_aside: list[Saved] | None = None
        # A copy of the generator's state would not be that of the seed.
        may_copy = "getstate" in self.reach.names.mentioned
        self._on_trial = None if may_copy else QuickDraws(player.decide, process.generators)
        self._sharers = [it for it in process.askers if not places.isdisjoint(it.memory.places)]
        for other in self._sharers:
            other._sharers.append(self)
            other._needs_care = self._needs_care = True
            other._take_care()
            self._take_care()
        process.askers.append(self)
        process.threads.add_player(self.reach.functions)

    def begin_game(self, number: int) -> None:
        for other in self._sharers:
            other._step_aside()
        if self._put_aside is not None:
            self.memory.return_to(self._put_aside)
            self._put_aside = None
        super().begin_game(number)

    def _answer(self, position: Any, need: str, seed: int, move: str | None) -> Weights:
        draws, self._on_trial, self._quick = self._on_trial, None, None
        if draws is None or need != "move" or move is not None:
            return super()._answer(position, need, seed, move)
        with draws.trial():
            found = super()._answer(position, need, seed, move)
        has_state = self._noted or self._sharers or self.memory.tables or self.memory.kept
        is_simple = not (has_state or self._is_unwatched or self.own_generators)
        if is_simple and self._game and draws.passes(seed, self._game[-1].answer[1]):
            if draws.trials_left:
                self._on_trial = draws
            else:
                self._quick = draws.decide
        return found

    def _step_aside(self) -> None:
        if self._put_aside is None and (self.memory.state or self.memory.tables):
            self._put_aside = self.memory.checkpoint(with_tables=True)
            self.memory.reset(but=[it for it in self.memory.tables if isinstance(it, Cache)])

    def put_back(self) -> None:
        """Restores the player's state, so that the next command finds it as this one did."""
        if not self.player.resets_itself:
            self.memory.restore_all()

    def practise(self, position: Any, seed: int, game: int, move: str | None) -> str | None:
        """The player's reply to a practice question, or None if it fails."""
        try:
            return self.words(self.answer(position, "move", seed, game, move), position)
        except Exception:
            return None

    def answer_in_words(self, position: Any, need: str, seed: int, game: int) -> str:
        return self.words(self.answer(position, need, seed, game), position)

    def set_times(self, times: tuple[float, float]) -> None:
        self.player.times = times

    def words(self, returned: Any, position: Any) -> str:
        try:
            return reply(weights(returned, position))
        except Exception as error:
            self._explain(error, position)
            raise

    def reply(self, request: str, need: str, game: int) -> str:
        view = SimpleNamespace(**json.loads(request))
        return self.answer_in_words(view, need, view.seed, game)

    def _explain(self, error: Exception, position: Any) -> None:
        where = _source(position) if isinstance(position, Position) else repr(position)
        if isinstance(error, BadReturn):
            raise Error(
                f"{self._label}: {error.what}\n  position: {where}\n  hint: {error.hint}"
            ) from None
        if isinstance(error, WrongGame):
            raise Error(f"{self._label}: {error.with_keywords}") from None
        add_note(error, f"{self._label} was asked about {where}")
        if isinstance(error, TypeError) and _lacks_an_argument(error):
            hint = "a player gets only the position; make one of a network with tb.batch(network)"
            add_note(error, f"hint: {hint}")


def _lacks_an_argument(error: TypeError) -> bool:
    """Whether our own call lacked one, and not a call inside the function."""
    *_, (frame, _) = traceback.walk_tb(error.__traceback__)
    return "missing 1 required positional" in str(error) and not is_users(frame.f_globals)


def add_note(error: BaseException, note: str) -> None:
    """As `BaseException.add_note`, which Python 3.10 lacks."""
    vars(error).setdefault("__notes__", []).append(note)


def rows(table: Mapping[Any, Any], game: str) -> list[list[str]]:
    """A dict from boards to moves, as the rows of a policy table."""

    def row(board: Any, moves: Any) -> list[str]:
        at = board if isinstance(board, Position) else position(game, board)
        try:
            is_text = isinstance(moves, str) or not at.legal
            return [board_text(at), (moves or "") if is_text else reply(weights(moves, at))]
        except BadReturn as error:
            raise Error(
                f"the dict has no move for {board_text(at)}: {error.what}; {error.hint}"
            ) from None

    return [row(board, moves) for board, moves in table.items()]


def _source(given: Position) -> str:
    if has_named_moves(given.game):
        # The name of an object cannot be typed.
        game = repr(given.game) if isinstance(given._game, str) else "game"
        return f"tttbench.position({game}, {' '.join(given._route or ())!r})"
    moves = given.moves
    text = board_text(given) if moves is None else " ".join(moves)
    return f"tttbench.position({given.game!r}, {text!r}), the board {'/'.join(given.board)}"
