"""The package's `Position`, for a function in a process of its own. tttbench keeps the rules.

A search looks at little of most positions. So a new one has only its outcome, and the rest is
fetched when it is read, along with that of the positions beside it. The runner's `grid.rs` answers.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache, partial
from threading import Lock
from typing import Any

from .errors import Error
from .replies import action_of, played_word

# An outcome is a digit, which stands for the side to move and the result.
MOVERS = dict(zip("01234567", "oxoxoxox"))
RESULTS = dict(zip("01234567", [None, None, "o", "o", "x", "x", "draw", "draw"]))
# A position's legal moves, each with its outcome once that is fetched.
Moves = dict[str, Any]
UNKNOWN: Moves = {}
# The size of an answer: for a search that is going deeper, and for one that stays at its depth.
FEW_BYTES, MANY_BYTES = 600, 4000
# What is known of positions is forgotten once it takes about this much memory.
MAX_KEPT_BYTES = 30_000_000
BYTES_OF_A_POSITION, BYTES_OF_A_MOVE = 400, 100


class Link:
    """What the positions of one game share. `shape` is None in a game without a grid."""

    def __init__(
        self,
        send: Callable[[str, Any], None],
        receive: Callable[[], Any],
        shape: dict[str, Any] | None,
    ) -> None:
        self._send, self._receive, self._turn = send, receive, Lock()
        self._noted: set[str] = set()
        self.shape = shape = shape or {}
        self.action_of = cache(
            partial(action_of, width=shape.get("width", 0), height=shape.get("height", 0))
        )
        # Equal positions have the same code. A code and a move after it give the next code.
        self.codes: dict[str, str] = {}
        # By a position's code. A board has slashes between its rows.
        self.boards: dict[str, str] = {}
        self.moves: dict[str, Moves] = {}
        self.values: dict[str, str] = {}
        self._bytes = self._depth = 0
        # The package's `Watcher`, if the player gets the package's positions in place of these.
        self.watcher: Any = None
        # Makes a position of a request's fields and its seed.
        self.position: Callable[[list[Any], int], Position] = self._position

    def note(self, observation: str) -> None:
        if observation not in self._noted:
            self._noted.add(observation)
            self._send("observed", observation)

    def pass_on_notes(self) -> None:
        if self.watcher:
            for observation in self.watcher.notes():
                self.note(observation)

    def _position(self, fields: list[Any], seed: int) -> Position:
        text, code, board, legal, history = fields
        moves = self.moves.get(code)
        if moves is None or code not in self.boards:
            self._make_room()
            moves, self.boards[code] = self._add_moves(code, legal, None), board
        position = Position()
        position._origin = self, text, history, seed
        position._before, position._outcome, position.result = None, code[0], RESULTS[code[0]]
        position._code, position._moves = code, moves
        return position

    def position_after(self, moves: list[str]) -> Position:
        return self.position(self.query("", moves, "request"), 0)

    def fetch(self, position: Position, wants: str) -> Any:
        """The position's board or its moves. It also gets its code."""
        path = position._path()
        size, self._depth = MANY_BYTES if len(path) == self._depth else FEW_BYTES, len(path)
        rows = self.query(position._origin[1], path, wants, size)
        self._make_room()
        # The position's own row is the first.
        for step, code, text, outcomes in reversed(rows):
            self.codes[step] = code
            if wants == "board":
                found = self.boards[code] = text
            else:
                found = self._add_moves(code, text, outcomes)
        self._bytes += BYTES_OF_A_POSITION * len(rows)
        position._code = code
        return found

    def _add_moves(self, code: str, legal: str, outcomes: str | None) -> Moves:
        moves = self.moves.get(code)
        if moves is None or outcomes and None in moves.values():
            words = legal.split()
            moves = dict(zip(words, outcomes)) if outcomes else dict.fromkeys(words)
            self.moves[code] = moves
            self._bytes += BYTES_OF_A_POSITION + BYTES_OF_A_MOVE * len(moves)
        return moves

    def _make_room(self) -> None:
        if self._bytes > MAX_KEPT_BYTES:
            self.codes, self.boards, self.moves, self.values, self._bytes = {}, {}, {}, {}, 0

    def query(self, board: str, moves: Sequence[str], wants: str, size: int = 0) -> Any:
        # The player's threads may read positions side by side.
        with self._turn:
            self._send("query", {"board": board, "moves": moves, "wants": wants, "bytes": size})
            answer = self._receive()
        if "error" in answer:
            raise Error(answer["error"])
        return answer["found"]


# The position of a request: its link, its board as it is typed, its history, and its seed.
Origin = tuple[Link, str, Any, int]


class Position:
    __slots__ = ("_before", "_code", "_move", "_moves", "_origin", "_outcome", "result")

    # An `__init__` would take as long as the rest of `play`.
    _origin: Origin
    _before: Position | None
    _move: str
    _outcome: str
    _code: str
    _moves: Moves
    result: str | None

    game = property(lambda self: self._origin[0].shape["game"])
    width = property(lambda self: self._origin[0].shape["width"])
    height = property(lambda self: self._origin[0].shape["height"])
    k = property(lambda self: self._origin[0].shape["k"])
    you = property(lambda self: MOVERS[self._outcome])
    actions = property(lambda self: list(map(self._origin[0].action_of, self.legal)))

    @property
    def board(self) -> list[str]:
        return (self._origin[0].boards.get(self._code) or self._rows()).split("/")

    @property
    def legal(self) -> list[str]:
        if self._moves is UNKNOWN:
            link = self._origin[0]
            moves = link.moves.get(self._known_code())
            self._moves = link.fetch(self, "legal") if moves is None else moves
        return list(self._moves)

    @property
    def moves(self) -> list[str] | None:
        link, _, history, _ = self._origin
        link.note("history")
        return None if history is None else history.split() + self._path()

    @property
    def seed(self) -> int:
        self._origin[0].note("random")
        return self._origin[3]

    def play(self, move: Any) -> Position:
        outcome = type(move) is str and self._moves.get(move)
        if not outcome:
            link, move = self._origin[0], played_word(move, self)
            known = link.moves.get(self._code, self._moves)
            self._moves = known if known[move] else link.fetch(self, "outcomes")
            outcome = self._moves[move]
        after = Position()
        after._origin, after._before, after._move = self._origin, self, move
        after._outcome, after._code, after._moves = outcome, "", UNKNOWN
        after.result = RESULTS[outcome]
        return after

    def value(self) -> str:
        link, code = self._origin[0], self._identity()
        value = link.values.get(code) or link.query(self._origin[1], self._path(), "value")
        link.values[code] = value
        return str(value)

    def _known_code(self) -> str:
        """It is empty if it has not been fetched."""
        if not self._code and self._before:
            self._code = self._origin[0].codes.get(self._before._code + self._move, "")
        return self._code

    def _identity(self) -> str:
        if not self._known_code():
            self._rows()
        return self._code

    def _rows(self) -> str:
        link = self._origin[0]
        return link.boards.get(self._code or self._known_code()) or link.fetch(self, "board")

    def _path(self) -> list[str]:
        """The moves from the origin."""
        position, moves = self, []
        while position._before:
            moves.append(position._move)
            position = position._before
        return moves[::-1]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._rows())

    def __str__(self) -> str:
        return "\n".join(self.board)

    def __repr__(self) -> str:
        return f"<{self.game} position {self._rows()}, {self.you} to move>"

    def __deepcopy__(self, _memo: object) -> Position:
        return self
