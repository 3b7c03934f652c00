"""Reads what a function returns: a move, several moves, or moves with weights."""

from __future__ import annotations

import itertools
import math
import operator
import reprlib
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import Any, Union

from .errors import BadReturn, Error, WrongGame

# A position of the package or of `remote`, or the view of a game without a board.
Position = Any
Weights = dict[str, Union[int, float, Fraction]]
# tttbench keeps whole weights below this exactly.
WHOLE_LIMIT = 10**15
OTHER_FAMILIES = ("gomoku", "connect4", "reversi", "ultimate", "domemo")
MAX_LISTED = 16
IN_A_ROW = ("ttt", "mnk")
SMALL_BOARDS = ("nw", "n", "ne", "w", "c", "e", "sw", "s", "se")


class Dialect:
    """How a style writes one move."""

    def __init__(
        self,
        read: Callable[[Any], str | int | None],
        write: Callable[[str, int], object],
        name: str,
    ) -> None:
        # `read` gives a word or an action, or None for a value of another shape.
        self.read, self.write, self.name = read, write, name


class Resolved(Weights):
    """Weights that have been read already, by the words of legal moves."""


def whole(value: Any) -> int | None:
    """`value` as an int, if it is an integer of Python, NumPy or PyTorch."""
    try:
        return None if isinstance(value, bool) else operator.index(value)
    except TypeError:
        return None


def _word_or_action(value: Any) -> str | int | None:
    return value if isinstance(value, str) else whole(value)


WORDS = Dialect(_word_or_action, lambda word, _: word, "a move of `position.legal`")
ACTIONS = Dialect(whole, lambda _, action: action, "an action, counted from 0")


def weights(returned: Any, position: Position, dialect: Dialect = WORDS) -> Weights:
    """The weight of each move, by its word. The weights of a repeated move are added up."""
    if type(returned) is Resolved:
        return returned
    found, only = Resolved(), _only_word(dialect.read(returned), position)
    if only:
        found[only] = 1
        return found
    words = _words_by_move(position)
    for move, weight in _weighted(returned, position, dialect):
        read = dialect.read(move)
        if read is None:
            raise _wrong_kind(returned, position, dialect)
        if weight:
            word = _word(read, words)
            if word is None:
                raise _illegal(move, position, dialect)
            found[word] = found.get(word, 0) + weight
    if not found:
        raise BadReturn(
            f"it returned {_shown(returned)}, which has no move", _advice(position, dialect)
        )
    return found


def reply(found: Weights) -> str:
    """The weights as a reply line of the bot protocol."""
    if len(found) == 1:
        ((word, weight),) = found.items()
        if type(weight) is int:
            return f"{word}:{weight}"
    if Fraction in map(type, found.values()):
        exact = {word: Fraction(weight) for word, weight in found.items()}
        common = math.lcm(*(weight.denominator for weight in exact.values()))
        found = {
            word: int(w * common) if common < WHOLE_LIMIT else float(w) for word, w in exact.items()
        }
    return " ".join([f"{word}:{weight!r}" for word, weight in found.items()])


def played_word(move: Any, position: Position) -> str:
    """The word of the argument of `Position.play`."""
    if position.result is not None:
        raise Error(
            f"the game is over in {'/'.join(position.board)}, so {_shown(move)} cannot be played"
        )
    read = _word_or_action(move)
    word = _only_word(read, position) or _word(read, _words_by_move(position))
    if word is None:
        hint = _illegal(move, position, WORDS).hint
        raise Error(f"{_shown(move)} is not a legal move in {'/'.join(position.board)}; {hint}")
    return word


def has_named_moves(game: str) -> bool:
    """Whether it is a game without a grid, as users' own games are."""
    return game.partition(":")[0] not in (*IN_A_ROW, *OTHER_FAMILIES)


def actions_so_far(position: Position) -> list[int]:
    """The actions so far. On a bare m,n,k board, any order of the marks will do."""
    if position.game.startswith("openspiel:"):
        return list(map(int, position.moves))
    moves, width = position.moves, position.width
    if moves is not None:
        return [action_of(move, width, position.height) for move in moves]
    if position.game.split(":")[0] not in IN_A_ROW:
        raise WrongGame("this style needs the moves of a game, and cannot start from a bare board")
    cells = "".join(position.board)
    by_side = ([cell for cell, mark in enumerate(cells) if mark == side] for side in "ox")
    return [cell for pair in itertools.zip_longest(*by_side) for cell in pair if cell is not None]


def after_the_rows(position: Position) -> str:
    """What a written board adds to its rows: the side to move, or where the next move goes."""
    if not position.game.startswith("ultimate"):
        return "" if position.k else f" {position.you}"
    boards = {small_place(action)[0] for action in position.actions}
    return f" {SMALL_BOARDS[boards.pop()]}" if len(boards) == 1 else " any"


def small_place(action: int) -> tuple[int, int]:
    """A square of Ultimate tic-tac-toe as its small board, and its cell there."""
    row, column = divmod(action, 9)
    return row // 3 * 3 + column // 3, row % 3 * 3 + column % 3


def action_of(word: str, width: int, height: int) -> int:
    if word == "pass":
        return width * height
    return (
        int(word) - 1 if word.isdigit() else (int(word[1:]) - 1) * width + ord(word[0]) - ord("a")
    )


def _only_word(read: str | int | None, position: Position) -> str | None:
    """The quick way for the usual reply: one legal move, written exactly."""
    if read is None:
        return None
    legal = position.legal
    moves = legal if isinstance(read, str) else _actions(position)
    return legal[moves.index(read)] if read in moves else None


def _word(read: str | int | None, words: dict[str | int | None, str]) -> str | None:
    """A word is matched exactly first, and then in any case."""
    if not isinstance(read, str) or read in words:
        return words.get(read)
    typed = read.strip().lower()
    return next((word for word in words.values() if word.lower() == typed), None)


def _actions(position: Position) -> list[Any]:
    """Without a grid, a move that is a number stands for itself."""
    actions = getattr(position, "actions", None)
    if actions is None:
        return [int(word) if word.isdecimal() else word for word in position.legal]
    return list(actions)


def _words_by_move(position: Position) -> dict[str | int | None, str]:
    legal = position.legal
    return {**dict(zip(legal, legal)), **dict(zip(_actions(position), legal))}


def _weighted(returned: Any, position: Position, dialect: Dialect) -> Iterable[tuple[Any, Any]]:
    if dialect.read(returned) is not None:
        return [(returned, 1)]
    if isinstance(returned, Mapping):
        return [(move, _weight(weight)) for move, weight in returned.items()]
    if isinstance(returned, tuple) and len(returned) == 2 and None not in map(whole, returned):
        # A pair may be a square, or a move with its score. Neither must be read as two moves.
        raise _wrong_kind(returned, position, dialect)
    if getattr(returned, "ndim", 0) == 1 and len(returned) > 2 and set(returned.tolist()) <= {0, 1}:
        raise BadReturn("it returned a mask, which is no move", _advice(position, dialect))
    try:
        moves = iter(returned)
    except TypeError:
        raise _wrong_kind(returned, position, dialect) from None
    return [(move, 1) for move in moves]


def _weight(weight: Any) -> int | float | Fraction:
    try:
        if not isinstance(weight, (str, bytes)) and 0 <= float(weight) < math.inf:
            return weight if type(weight) in (int, Fraction) else float(weight)
    except (TypeError, ValueError, OverflowError):
        pass
    hint = "a weight is a number from 0 up; of scores, return only the moves with the best"
    raise BadReturn(f"it returned the weight {_shown(weight)}", hint)


def _shown(value: Any) -> str:
    return reprlib.repr(value)


def _legal(position: Position, dialect: Dialect) -> list[str]:
    return [repr(dialect.write(*move)) for move in zip(position.legal, _actions(position))]


def _advice(position: Position, dialect: Dialect) -> str:
    return f"return {dialect.name}, such as {_legal(position, dialect)[0]}, or a list of them"


def _wrong_kind(returned: Any, position: Position, dialect: Dialect) -> BadReturn:
    hint = _advice(position, dialect)
    if returned is None:
        hint = f"some path through the function has no `return`, or found no move; {hint}"
    elif isinstance(returned, tuple) and len(returned) == 2:
        hint += "; if this is a move with its score, return the move alone"
        if dialect is WORDS:
            hint += "; for (row, column), use the style cs50"
    return BadReturn(f"it returned {_shown(returned)}, which is no move", hint)


def _illegal(move: Any, position: Position, dialect: Dialect) -> BadReturn:
    is_action = dialect is WORDS and whole(move) is not None and hasattr(position, "actions")
    legal = _legal(position, ACTIONS if is_action else dialect)
    listed = ", ".join(legal[:MAX_LISTED] + ["..."] * (len(legal) > MAX_LISTED))
    hint = f"the legal {'actions' if is_action else 'moves'} are {listed}"
    if is_action:
        hint += "; a number is an action, counted from 0"
        if position.legal[0].isdigit():
            hint += ", so the column '4' is the action 3 and int(move) is one too high"
    return BadReturn(f"it returned {_shown(move)}, which is not legal", hint)
