"""Turns a call into a command line for the extension, and its answer into a result."""

from __future__ import annotations

import os
import warnings
from collections.abc import Mapping
from contextlib import ExitStack
from typing import Any

from . import _native
from ._adapter.errors import Error
from ._native import Position
from ._players import Player, player
from ._positions import board_text, is_board, position
from ._result import Result

OTHER_NAMES = {"n": "rounds", "j": "threads"}
PLAYER_OPTIONS = ("against", "gauntlet")
TIMES = ("time", "move_time", "time_margin", "startup_time", "time_limit")
GATES = ("require", "min_accuracy", "min_score", "min_win", "max_lose", "sprt")

# A player's label, name, body (a table's rows, a function or None) and version.
HostPlayer = tuple[str | None, str, Any, str | None]


class Call:
    """One command, whose arguments are gathered first."""

    def __init__(self, command: str, options: dict[str, Any]) -> None:
        self._command = command
        given = {OTHER_NAMES.get(key, key): _plain(value) for key, value in options.items()}
        self.options = {key: it for key, it in given.items() if it is not None and it is not False}
        self._words: list[str] = []
        self._players: list[tuple[str | None, Any]] = []

    def add_words(self, *words: Any) -> Call:
        self._words += [_text(word) for word in words if word is not None]
        return self

    def add_players(self, *players: Any) -> Call:
        """Each argument is a player, a list of players, or a dict from labels to players."""
        for given in players:
            if isinstance(given, Mapping) and not _is_table(given):
                self._words += [self._host_player(str(label), it) for label, it in given.items()]
            elif isinstance(given, (list, tuple)):
                self._words += [self._host_player(None, it) for it in given]
            else:
                self._words.append(self._host_player(None, given))
        return self

    def moves_text(self, given: Any) -> str:
        """A position in any of its forms, as its moves if they are known and else as its board."""
        if isinstance(given, (str, int)):
            return str(given)
        if isinstance(given, (list, tuple)) and given and all(map(is_board, given)):
            return "/".join(given)
        if not isinstance(given, Position):
            given = position(self._game(), given)
        self.options.setdefault("game", given.game)
        self.options.pop("notation", None)
        moves = given.moves
        if moves is not None:
            return " ".join(moves)
        # The command must read the board in the marks that it is shown in.
        is_cs50 = any(_style(it) == "cs50" for _, it in self._players)
        is_swapped = given.k and str(self.options.get("marks", "xo" * is_cs50)).lower() == "xo"
        return board_text(given).translate(str.maketrans("ox", "xo" if is_swapped else "ox"))

    def run(self, is_gate: bool = False) -> Result:
        for key in ("moves", "position"):
            if key in self.options and not isinstance(self.options[key], str):
                # `--moves` takes a board too.
                self.options["moves"] = self.moves_text(self.options.pop(key))
        flags = [flag for key, value in self.options.items() for flag in self._flags(key, value)]
        with ExitStack() as stack:
            arguments = [self._command, *flags, "--", *self._words]
            code, texts, complaints = _native.call(arguments, self._host_players(stack))
        for complaint in complaints:
            warnings.warn(complaint, stacklevel=3)
        return Result(
            dict(texts), code, complaints, is_gate or any(key in self.options for key in GATES)
        )

    def _host_player(self, label: str | None, given: Any) -> str:
        self._players.append((label, given))
        return f"\0{len(self._players) - 1}"

    def _flags(self, key: str, value: Any) -> list[str]:
        flag = "--" + key.replace("_", "-")
        if key in ("format", "help"):
            raise Error(
                f"{key} is for the command line; a result has `to_dict`, `to_pandas` and `save`"
            )
        if key in PLAYER_OPTIONS:
            if value is True:
                raise Error(f"{key} takes a player, as in {key}=mine")
            return [f"{flag}={self._host_player(None, value)}"]
        if value is True:
            return [flag]
        if key in TIMES and isinstance(value, (int, float)):
            return [f"{flag}={value:.3f}s"]
        if isinstance(value, Mapping):
            return [f"{flag}={name}={_text(it)}" for name, it in value.items()]
        if not isinstance(value, (list, tuple, range)):
            return [f"{flag}={_text(value)}"]
        if key in ("output", "set"):
            return [f"{flag}={_text(path)}" for path in value]
        return [f"{flag}={('/' if key == 'shard' else ',').join(map(_text, value))}"]

    def _host_players(self, stack: ExitStack) -> list[HostPlayer]:
        host_players: list[HostPlayer] = []
        process = None
        for label, given in self._players:
            if isinstance(given, str):
                host_players.append((label, given, None, None))
                continue
            from . import _asking

            if isinstance(given, Mapping):
                host_players.append((label, "dict", _asking.rows(given, self._game()), None))
                continue
            own = given if isinstance(given, Player) else player(given)
            label = own._label() if label is None else label
            process = process or stack.enter_context(_asking.borrowed())
            size = own._arguments["size"] if own._style == "batch" else None
            body = (_asking.starter(own, label, process), size)
            host_players.append((label, own._identity(), body, self._version(own)))
        return host_players

    def _version(self, own: Player) -> str | None:
        if "record" not in self.options and "shard" not in self.options:
            return None
        from ._version import version

        # The size of a batch changes no game.
        arguments = {} if own._style == "batch" else own._arguments
        return version(own._identity(), own._function, arguments)

    def _game(self) -> Any:
        """The game that the command will play."""
        is_kaggle = any(_style(it) == "kaggle" for _, it in self._players)
        return self.options.get("game", "connect4" if is_kaggle else "ttt")


def _plain(value: Any) -> Any:
    """A number or a truth value of NumPy, as Python's own."""
    return value.item() if getattr(value, "shape", None) == () else value


def _style(given: Any) -> str:
    if isinstance(given, str):
        return given.partition(":")[0].rpartition("=")[2].strip().lower()
    return given._style if isinstance(given, Player) else ""


def _is_table(given: Mapping[Any, Any]) -> bool:
    """Whether a dict is a policy table, whose keys are boards and not labels."""
    return all(not isinstance(key, str) or is_board(key) and len(key) > 3 for key in given)


def _text(value: Any) -> str:
    return os.fsdecode(value) if isinstance(value, os.PathLike) else str(value)
