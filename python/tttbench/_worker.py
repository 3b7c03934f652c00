"""Answers the tasks of `_workers.py`, in a worker's process."""

from __future__ import annotations

import pickle
import traceback
from typing import Any, NamedTuple

import cloudpickle

from . import _asking
from ._adapter.errors import Error
from ._native import Position, Watcher

# A worker is not told when a command ends, so it keeps the players of the last few.
MAX_COMMANDS = 4
NO_GAME = -1


class Turn(NamedTuple):
    """A call of the asker's method, which also gets the number of the game."""

    method: str
    arguments: tuple[Any, ...]
    keywords: dict[str, Any]
    times: tuple[float, float] | None
    # What an earlier turn was answered with.
    answer: Any = None


class Task(NamedTuple):
    command: str
    name: str
    # The pickled player, its label and the game. They are sent only to a worker that asks.
    player: tuple[bytes, str, str] | None
    game: int
    # The last one is the question. With none, the answer is the reading of the player's board.
    turns: list[Turn]
    # Whether some worker could not list the outcomes of the player's random numbers.
    has_given_up: bool


class Reply(NamedTuple):
    answer: Any = None
    notes: tuple[str, ...] = ()
    has_given_up: bool = False
    set_order: int = 0
    # A pickled exception of the player's. One that a task raises is the executor's.
    raised: bytes | None = None
    needs_player: bool = False


class Seat:
    """One player, and how far it has come in its latest game."""

    def __init__(self, pickled: bytes, label: str, game: str, process: _asking.Borrowed) -> None:
        self.label, self.watcher = label, Watcher()
        self.notes: list[str] = []
        try:
            player = pickle.loads(pickled)
        except Exception as error:
            raise Error(f"{label}: a worker could not load it ({error!r})") from None
        self.asker = _asking.starter(player, label, process)(game, self.notes.append)
        self._number, self._game, self._turns = -1, NO_GAME, 0

    def answer(self, task: Task) -> Any:
        if not task.turns:
            return getattr(self.asker, "reading", None)
        *earlier, question = task.turns
        if task.game == NO_GAME:
            return self.asker.answer(*question.arguments)
        self.asker.has_given_up |= task.has_given_up
        if task.game != self._game or self._turns > len(earlier) > 0:
            self._number, self._game, self._turns = self._number + 1, task.game, 0
        for turn in earlier[self._turns :]:
            if self._play(turn) != turn.answer:
                raise Error(
                    f"{self.label}: it answered differently when another worker took it through "
                    "its earlier turns, as a player with state and unseeded random numbers does; "
                    "leave out `workers`"
                )
        self._turns = len(task.turns)
        return self._play(question)

    def _play(self, turn: Turn) -> Any:
        if turn.times:
            self.asker.set_times(turn.times)
        given = [self.watcher.watch(it) if type(it) is Position else it for it in turn.arguments]
        return getattr(self.asker, turn.method)(*given, game=self._number, **turn.keywords)


_commands: dict[str, tuple[_asking.Borrowed | None, dict[str, Seat]]] = {}


def run(task: Task) -> Reply:
    """Leaves the process as it was, since it may be the caller's own, or run other tasks too."""
    with _asking.turn:
        earlier, seats = _commands.get(task.command, (None, {}))
        if task.name not in seats and task.player is None:
            return Reply(needs_player=True)
        answer = raised = None
        with _asking.borrowed(earlier, is_paused=True) as process:
            _commands[task.command] = process, seats
            if len(_commands) > MAX_COMMANDS:
                del _commands[next(iter(_commands))]
            try:
                if task.player and task.name not in seats:
                    seats[task.name] = Seat(*task.player, process)
                answer = seats[task.name].answer(task)
            except (Exception, SystemExit) as error:
                raised = _pickled(error)
        seat = seats.get(task.name)
        notes = (*seat.notes, *seat.watcher.notes()) if seat else ()
        has_given_up = bool(seat and getattr(seat.asker, "has_given_up", False))
        return Reply(answer, notes, has_given_up, hash("tttbench"), raised)


def _pickled(error: BaseException) -> bytes:
    """A traceback cannot be pickled, so its last frame becomes a note."""
    if not isinstance(error, Error):
        _asking.add_note(error, "in a worker:\n" + traceback.format_tb(error.__traceback__)[-1])
    try:
        pickled: bytes = cloudpickle.dumps(error)
        pickle.loads(pickled)
        return pickled
    except Exception:
        return pickle.dumps(Error("".join(traceback.format_exception_only(error)).strip()))
