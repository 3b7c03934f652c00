"""The position that a player in a file gets in a game without a grid, from tttbench's rules."""

from __future__ import annotations

from functools import lru_cache
from typing import Any, NoReturn

from ..errors import WrongGame
from ..remote import Link
from ..replies import played_word

MAX_KEPT = 20_000


class Position:
    """Two are equal if they show the same lines, and have the same mover and the same moves."""

    k = None

    def __init__(self, link: Link, request: dict[str, Any], route: list[str], seed: int) -> None:
        self._link, self._request, self._route, self._seed = link, request, route, seed

    game = property(lambda self: self._request["game"])
    board = property(lambda self: list(self._request["board"]))
    you = property(lambda self: self._request["you"])
    legal = property(lambda self: list(self._request["legal"]))
    result = property(lambda self: self._request.get("result"))

    @property
    def moves(self) -> list[str]:
        self._link.note("history")
        return list(self._route)

    @property
    def seed(self) -> int:
        self._link.note("random")
        return self._seed

    @property
    def state(self) -> NoReturn:
        if self.game.partition(":")[0] == "nim":
            raise AttributeError("only a game in Python has `position.state`; use `position.legal`")
        raise WrongGame(
            "a player in a file has no `position.state` in a game that is an object of another "
            "process; give the player as a function, or name the game's file as in",
            "py:FILE",
        )

    def play(self, move: Any) -> Position:
        route = [*self._route, played_word(move, self)]
        return Position(self._link, _asked(self._link, "request", *route), route, self._seed)

    def value(self) -> str:
        return str(_asked(self._link, "value", *self._route))

    def _identity(self) -> tuple[Any, ...]:
        return self.you, *self.board, None, *self.legal

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __str__(self) -> str:
        return "\n".join(self.board)

    def __repr__(self) -> str:
        return f"<{self.game} position after {' '.join(self._route) or 'no moves'}>"

    def __deepcopy__(self, _memo: object) -> Position:
        return self


@lru_cache(MAX_KEPT)
def _asked(link: Link, wants: str, *route: str) -> Any:
    return link.query("", route, wants)
