"""Agents for Kaggle's ConnectX, called as `kaggle-environments` calls them."""

from __future__ import annotations

import inspect
from typing import Any

from .adapted import Adapted
from .errors import BadReturn
from .replies import ACTIONS, Dialect, Position, weights, whole

COLUMNS = Dialect(whole, ACTIONS.write, "a column, counted from 0")
# Kaggle's seconds for a move, and those that an agent may take beyond that in a whole game.
DEFAULT_TIMES = 2, 60


class Struct(dict[str, Any]):
    """Kaggle's dict, whose keys are attributes too."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(f"there is no {name!r}; there are {', '.join(self)}")
        return self[name]

    def __setattr__(self, name: str, value: Any) -> None:
        self[name] = value


class Agent(Adapted):
    def __init__(self, function: Any, arguments: dict[str, Any], game: str) -> None:
        super().__init__(function, arguments, self._decide)
        self._function, self._arguments = function, arguments

    def _decide(self, position: Position) -> Any:
        board = [".ox".index(mark) for row in position.board for mark in row]
        step, mark = len(board) - board.count(0), ".ox".index(position.you)
        seconds, overage = self.times or DEFAULT_TIMES
        observation = Struct(remainingOverageTime=overage, step=step, board=board, mark=mark)
        configuration = Struct(
            episodeSteps=1000,
            columns=position.width,
            rows=position.height,
            inarow=position.k,
            actTimeout=seconds,
            agentTimeout=overage,
            runTimeout=1200,
            timeout=seconds,
        )
        if self.path is not None:
            configuration["__raw_path__"] = self.path
        given = [observation, configuration][: self._parameters()]
        returned = self._function(*given, **self._arguments)
        if whole(returned) is not None and not isinstance(returned, int):
            kind = f"{type(returned).__module__}.{type(returned).__name__}"
            raise BadReturn(
                f"it returned a {kind}, which Kaggle rejects as an invalid action",
                "return int(...) of it",
            )
        return weights(returned, position, COLUMNS)

    def _parameters(self) -> int:
        """How many arguments to pass: the named positional ones, as on Kaggle, or 2 if unknown."""
        code = getattr(self._function, "__code__", None)
        # Kaggle passes nothing to a bare *args wrapper. Only a file's agent is held to that.
        if code is None or code.co_flags & inspect.CO_VARARGS and self.path is None:
            return 2
        names = code.co_varnames[inspect.ismethod(self._function) : code.co_argcount]
        return sum(name not in self._arguments for name in names)
