"""The styles in which people write their AIs, each adapted to a function of a position."""

from __future__ import annotations

import contextlib
import copy
import functools
import inspect
from collections.abc import Callable
from string import ascii_lowercase
from typing import Any

from . import kaggle, openspiel, series
from .adapted import Adapted, Decide, namespace_of
from .errors import WrongGame
from .replies import ACTIONS, IN_A_ROW, Dialect, Position, actions_so_far, weights, whole

MAX_ROWS = 4096
OF_OWN_GAMES = ("azg", "aima", "easyai")
# Adapts a function, given its arguments and the name of the game.
Adapt = Callable[[Any, dict[str, Any], str], Adapted]


def adapt(style: str, function: Any, arguments: dict[str, Any], game: str) -> Adapted:
    """For a game with a grid, or DOMEMO. `games/players.py` has the styles for any other."""
    if style in OF_OWN_GAMES:
        raise WrongGame(f"the style {style} does not play {game}; it plays", f"{style}:FILE")
    make, families, games = STYLES[style]
    if families and game.split(":")[0] not in families:
        raise WrongGame(f"the style {style} does not play {game}; it plays", games)
    return make(function, arguments, game)


def _plain(make: Callable[[Any, dict[str, Any], str], Decide]) -> Adapt:
    """For a style whose players are told of nothing but their turns."""

    def adapt(function: Any, arguments: dict[str, Any], game: str) -> Adapted:
        player = Adapted(function, arguments, make(function, arguments, game))
        player.gets_fresh_arguments = make in (py, cs50)
        return player

    return adapt


def py(function: Any, arguments: dict[str, Any], game: str) -> Decide:
    call: Decide = functools.partial(function, **arguments) if arguments else function
    # A `Position` is immutable, but a DOMEMO view is not, so the function gets a copy.
    return (lambda view: call(copy.deepcopy(view))) if game.startswith("domemo") else call


def cs50(function: Any, arguments: dict[str, Any], game: str) -> Decide:
    marks = {"o": "X", "x": "O", ".": None}
    # Some CS50 solutions let O begin, and their `player` function says so.
    with contextlib.suppress(Exception):
        if namespace_of(function)["player"]([[None] * 3 for _ in range(3)]) == "O":
            marks.update(o="O", x="X")
    marks_of = functools.lru_cache(MAX_ROWS)(lambda row: tuple(marks[it] for it in row))

    def decide(position: Position) -> Any:
        board = [*map(list, map(marks_of, position.board))]
        dialect = _squares(len(board[0]), "(row, column)", is_row_first=True)
        return weights(function(board, **arguments), position, dialect)

    return decide


def series_style(function: Any, arguments: dict[str, Any], game: str) -> Decide:
    make_game = series.game_maker(namespace_of(function), game)

    def decide(position: Position) -> Any:
        mb = make_game(
            position, [divmod(it, position.width)[::-1] for it in actions_so_far(position)]
        )
        dialect = copy.copy(_squares(position.width, "(x, y)", is_row_first=False))
        to_xy, read = getattr(getattr(mb, "board", None), "move_to_xy", None), dialect.read
        if to_xy:
            dialect.read = lambda move: read(move if whole(move) is None else to_xy(move))
        return weights(function(mb, **arguments), position, dialect)

    return decide


def pettingzoo(function: Any, arguments: dict[str, Any], game: str) -> Decide:
    import numpy

    takes_mask = "action_mask" in inspect.signature(function).parameters

    def decide(position: Position) -> Any:
        marks = numpy.array([list(row) for row in position.board])
        planes = [marks == position.you, (marks != position.you) & (marks != ".")]
        mask = numpy.zeros(
            position.width if game.startswith("connect4") else marks.size, numpy.int8
        )
        mask[position.actions] = 1
        observation = {
            "observation": numpy.stack(planes, 2).astype(numpy.int8),
            "action_mask": mask,
        }
        more = {"action_mask": mask} if takes_mask else {}
        return weights(function(observation, **more, **arguments), position, ACTIONS)

    return decide


@functools.cache
def _squares(width: int, name: str, is_row_first: bool) -> Dialect:
    order = 1 if is_row_first else -1

    def read(move: Any) -> str | int | None:
        is_pair = isinstance(move, (tuple, list)) or getattr(move, "ndim", 0) == 1
        if not is_pair or len(move) != 2:
            return None
        row, column = move if is_row_first else move[::-1]
        if type(row) is not int or type(column) is not int:
            row, column = whole(row), whole(column)
            if row is None or column is None:
                return None
        return f"{ascii_lowercase[column]}{row + 1}" if row >= 0 and 0 <= column < width else -1

    return Dialect(
        read, lambda _, action: divmod(action, width)[::order], f"{name}, counted from 0"
    )


# For each style: its adapter, the game families that it plays (empty for all), and their name in
# messages.
STYLES: dict[str, tuple[Adapt, tuple[str, ...], str]] = {
    "py": (_plain(py), (), ""),
    "cs50": (_plain(cs50), (*IN_A_ROW, "gomoku"), "ttt and mnk:M,N,K"),
    "series": (_plain(series_style), IN_A_ROW, "ttt and mnk:M,N,K"),
    "kaggle": (kaggle.Agent, ("connect4",), "connect4"),
    "pettingzoo": (
        _plain(pettingzoo),
        (*IN_A_ROW, "gomoku", "connect4", "reversi", "ultimate"),
        "ttt, connect4 and the other boards",
    ),
    "openspiel": (
        openspiel.Bots,
        (*IN_A_ROW, "connect4", "reversi", "ultimate"),
        "ttt, mnk:M,N,K, connect4, reversi and ultimate",
    ),
}
