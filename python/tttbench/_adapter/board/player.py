"""Runs a player's code on a position, and finds the move in what it returned or did."""

from __future__ import annotations

import reprlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, NamedTuple

from ..adapted import Adapted
from ..errors import AskedForInput, BadReturn
from ..replies import MAX_LISTED, Position
from ..saved import MISSING, Variable
from .code import Code
from .global_board import GlobalBoard, texts
from .layout import Layout
from .question import Question


class OthersMark(BadReturn):
    """The code has made its move with the other side's mark."""


class Outcome(NamedTuple):
    returned: Any
    # The cell of the one stone that the board has gained, and whether it has the mover's mark.
    gained: tuple[int, bool] | None
    # As in `Question`.
    whole: Any = None


class Runner:
    """The code of a player, with the global board that it reads."""

    def __init__(self, code: Code, global_board: GlobalBoard | None) -> None:
        self.code, self.global_board = code, global_board
        self.is_shown_a_board = "board" in code.uses or global_board is not None

    def run(self, question: Question, layout: Layout) -> Outcome:
        with self._variables_kept():
            if self.global_board:
                question.board = self.global_board.fill(question.board)
            try:
                returned = self.code.run(question)
            except (SystemExit, AskedForInput):
                # It may have won, or have gone on to ask the person for a move.
                gained = _gained(self._boards(question), question, layout)
                if gained is None:
                    raise
                return Outcome(None, gained)
            gained = _gained(self._boards(question), question, layout)
            return Outcome(returned, gained, question.whole)

    @contextmanager
    def _variables_kept(self) -> Iterator[None]:
        """What is set for each question is no state of the player's."""
        variables = list(self._variables())
        try:
            yield
        finally:
            for variable in variables:
                variable.restore()
            if self.global_board:
                self.global_board.restore()

    def _variables(self) -> Iterator[Variable]:
        if self.global_board:
            yield Variable(self.global_board.namespace, self.global_board.name)
        for *path, name in self.code.targets:
            owner: Any = self.code.namespace
            for step in path:
                owner = Variable(owner, step).value if owner is not MISSING else owner
            if owner is not MISSING:
                yield Variable(owner, name)

    def _boards(self, question: Question) -> Iterator[Any]:
        """Wherever the code may have made its move."""
        if self.is_shown_a_board:
            yield question.board
            yield from (it.value for it in self._variables())
        for game in question.replayed:
            yield from getattr(game, "__dict__", {}).values()


def _gained(boards: Iterator[Any], question: Question, layout: Layout) -> tuple[int, bool] | None:
    before = {cell for cell, mark in enumerate(question.text) if mark != "."}
    seen = set()
    for board in boards:
        if id(board) not in seen:
            seen.add(id(board))
            stones = layout.stones(texts(board), (question.me, question.opponent))
            if stones and len(stones) == len(before) + 1 and before < stones.keys():
                (cell,) = stones.keys() - before
                return cell, stones[cell] == 0
    return None


@lru_cache(256)
def _picker(pick: str) -> Callable[[Any], Any]:
    return eval(f"lambda returned: returned{pick}")  # type: ignore[no-any-return]


def move_of(outcome: Outcome, question: Question, layout: Layout, pick: str = "") -> str:
    """The word of the move. `pick` takes it out of what was returned, as `[0]` does."""
    legal = layout.grid.legal_cells(question.position)
    returned, gained, _ = outcome
    if not (gained and gained[1]):
        try:
            returned = _picker(pick)(returned)
        except (TypeError, LookupError, AttributeError):
            raise _no_move(returned, layout, legal) from None
        if layout.move != "board":
            cell = layout.read_move(returned, question.text)
            if cell is None:
                raise _no_move(returned, layout, legal)
            if cell not in legal:
                what = f"it returned {reprlib.repr(returned)}, which is not legal"
                raise BadReturn(what, _legal_moves(layout, legal))
            return legal[cell]
        gained = _gained(iter([returned]), question, layout) or gained
    if gained is None:
        hint = "it should put one stone on an empty square, or return the board with that stone"
        raise BadReturn(f"it made no move, and returned {reprlib.repr(returned)}", hint)
    cell, is_own = gained
    if not is_own:
        what = f"it put {question.opponent!r} on the board, which is the other side's mark"
        raise OthersMark(what, f"its own mark is {question.me!r}")
    if cell not in legal:
        row, column = divmod(cell, layout.grid.width)
        where = f"row {row + 1} from the top, column {column + 1}"
        what = f"it put its stone in {where}, which is not legal"
        raise BadReturn(what, _legal_moves(layout, legal))
    return legal[cell]


def _legal_moves(layout: Layout, legal: dict[int, str]) -> str:
    moves = [repr(layout.write_move(cell)) for cell in legal]
    return (
        f"the legal moves are {', '.join(moves[:MAX_LISTED] + ['...'] * (len(moves) > MAX_LISTED))}"
    )


def _no_move(returned: Any, layout: Layout, legal: dict[int, str]) -> BadReturn:
    hint = f"return one move, such as {layout.write_move(next(iter(legal)))!r}"
    if returned is None:
        hint = f"some path through the function has no `return`, or found no move; {hint}"
    return BadReturn(f"it returned {reprlib.repr(returned)}, which is no move", hint)


class OwnBoard(Adapted):
    def __init__(self, runner: Runner, layout: Layout, pick: str) -> None:
        code = runner.code
        super().__init__(code.roots[0], {}, self._decide)
        self.roots, self.namespace = code.roots, code.namespace
        self._runner, self._layout, self._pick = runner, layout, pick
        self.gets_fresh_arguments = not (runner.global_board or code.targets)
        self.supplied = {path[-1] for path in code.targets}
        self.supplied |= {runner.global_board.name} if runner.global_board else set()

    def _decide(self, position: Position) -> str:
        if position.legal == ["pass"]:
            return "pass"
        question = Question(position, self._layout)
        outcome = self._runner.run(question, self._layout)
        return move_of(outcome, question, self._layout, self._pick)
