"""The positions in which readings of a program are tried out. They are the same in every run."""

from __future__ import annotations

import itertools
import random
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from ..replies import IN_A_ROW, Position
from .layout import Grid

# Gives the position after these moves.
After = Callable[[list[str]], Position]
# How many there are for each side: without a threat, with a win for either side, and with a
# threat to block.
QUIET, RACE, BLOCK = (False, False), (True, True), (False, True)
WANTED = {QUIET: 4, RACE: 4, BLOCK: 2}
MAX_GAMES = 400
# On a larger board the stones are kept this close together, so that they make lines.
WINDOW = 7
# Up to this many squares, solving a position costs nothing.
SOLVABLE = 12
OTHER = {"o": "x", "x": "o"}
# For games without lines: after how many moves of a random game to ask.
PLIES = (31, 12, 23, 34, 9, 18, 27, 38, 15, 20, 35, 6)


class Probe(NamedTuple):
    position: Position
    # The move that wins at once or else stops a loss at once, if there is one.
    needed: str | None = None


def probes(after: After, with_a_pass: bool) -> list[Probe]:
    start = after([])
    if start.k and start.game.split(":")[0] in (*IN_A_ROW, "gomoku", "connect4"):
        found = _with_lines(after, start)
        if len(found) >= WANTED[QUIET]:
            return found
    return _of_random_games(after, with_a_pass)


def _with_lines(after: After, start: Position) -> list[Probe]:
    grid, draws = Grid.of(start), random.Random(1)
    found: dict[tuple[tuple[bool, bool], int], list[Probe]] = {
        (kind, side): [] for kind in WANTED for side in (0, 1)
    }
    seen = set()
    for _ in range(MAX_GAMES):
        # One position of each game, so that they have little in common.
        for text, moves, wins, threats in list(_game(grid, start.k, draws))[::-1]:
            kind = bool(wins), bool(threats)
            same_kind = found.get((kind, len(moves) % 2))
            is_clear = len(wins) < 2 and len(threats) < 2 and not set(wins) & set(threats)
            if same_kind is None or len(same_kind) == WANTED[kind] or text in seen or not is_clear:
                continue
            seen.add(text)
            you = "ox"[len(moves) % 2]
            if grid.size > SOLVABLE or _is_fair(grid, start.k, text, you, bool(wins)):
                same_kind.append(Probe(after(moves), next(map(grid.word, wins + threats), None)))
                break
        if all(len(it) == WANTED[kind] for (kind, _), it in found.items()):
            break
    return [it for row in itertools.zip_longest(*found.values()) for it in row if it]


def _is_fair(grid: Grid, k: int, text: str, you: str, can_win: bool) -> bool:
    """Many programs find no move in a lost position, and many prefer no win to a slower one.

    One that takes itself for the other side must have only one best move too.
    """
    own = _values(grid, k, text, you)
    if not can_win:
        return max(own) >= 0
    return own.count(1) == 1 and _values(grid, k, text, OTHER[you]).count(1) == 1


@lru_cache(4096)
def _values(grid: Grid, k: int, text: str, you: str) -> tuple[int, ...]:
    """For each move on a small board without gravity, 1 if it wins, -1 if it loses, or 0."""

    def value(cell: int) -> int:
        after = text[:cell] + you + text[cell + 1 :]
        is_won = _wins(grid, k, text, cell, you)
        return 1 if is_won else -max(_values(grid, k, after, OTHER[you]), default=0)

    return tuple(value(cell) for cell, mark in enumerate(text) if mark == ".")


def _game(
    grid: Grid, k: int, draws: random.Random
) -> Iterator[tuple[str, list[str], list[int], list[int]]]:
    """The later positions of a random game in which nobody takes a win.

    Each has its cells, its moves, and the cells on which the mover and the other side would win.
    """
    width, height = grid.width, grid.height
    cells, moves = ["."] * grid.size, list[str]()
    area = list(range(grid.size))
    if not grid.has_gravity and min(width, height) > WINDOW:
        top, left = (draws.randrange(side - WINDOW + 1) for side in (height, width))
        area = [(top + y) * width + left + x for y in range(WINDOW) for x in range(WINDOW)]
    # Full columns show which way up a board is read.
    favourites = draws.sample(range(width), min(width, 3))
    length = draws.randint(len(area) // 3, len(area) * 3 // 4 if grid.size > 16 else len(area) - 2)
    for ply in range(length + 1):
        text, (you, other) = "".join(cells), "xo" if ply % 2 else "ox"
        if grid.has_gravity:
            legal = [cell for x in range(width) if (cell := grid.landing(text, x)) >= 0]
        else:
            legal = [cell for cell in area if text[cell] == "."]
        if ply >= max(len(area) // 3, length - 4) and len(legal) > 1:
            is_wide = len(area) < grid.size
            empty = [cell for cell, it in enumerate(text) if it == "."] if is_wide else legal
            wins, threats = (
                [c for c in empty if _wins(grid, k, text, c, it)] for it in (you, other)
            )
            if not grid.has_gravity or "." not in text[-width:] and len(legal) < width:
                yield text, list(moves), wins, threats
        draws.shuffle(legal)
        if grid.has_gravity and draws.random() < 0.5:
            legal.sort(key=lambda cell: cell % width not in favourites)
        cell = next((it for it in legal if not _wins(grid, k, text, it, you)), -1)
        if cell < 0:
            return
        cells[cell] = you
        moves.append(grid.word(cell))


def _wins(grid: Grid, k: int, text: str, cell: int, mark: str) -> bool:
    def reach(dx: int, dy: int) -> int:
        steps, (y, x) = 0, divmod(cell, grid.width)
        while 0 <= (x := x + dx) < grid.width and 0 <= (y := y + dy) < grid.height:
            if text[y * grid.width + x] != mark:
                break
            steps += 1
        return steps

    directions = ((1, 0), (0, 1), (1, 1), (1, -1))
    return any(reach(dx, dy) + reach(-dx, -dy) >= k - 1 for dx, dy in directions)


def _of_random_games(after: After, with_a_pass: bool) -> list[Probe]:
    draws = random.Random(1)
    found: list[Probe] = []
    for _ in range(MAX_GAMES // 10):
        moves: list[str] = []
        asked: list[tuple[list[str], Position]] = []
        while (position := after(moves)).result is None:
            if len(position.legal) > 1:
                asked.append((list(moves), position))
            moves.append(draws.choice(position.legal))
        if not found and asked:
            found = [Probe(asked[ply * len(asked) // 56][1]) for ply in PLIES]
        passed = [Probe(position) for moves, position in asked if "pass" in moves]
        if passed or not with_a_pass:
            return found + passed[:2] * with_a_pass
    return found
