#!/usr/bin/env python3
"""Writes the standard suite of positions that audits of a game sample.

A released suite never changes. This script shows how it was made, and makes the same again.

Each position comes from a game of its own, between players of like strength from all over the
ladder. `tttbench audit --save-positions` values its moves, and it is kept if they differ in value.
"""

from __future__ import annotations

import argparse
import json
import math
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count

from benchkit import ROOT, TARGET, build, output
from connect4_book import COLUMNS, HEIGHT, children, is_won

SIZE = 2000
SEED = 1
WORK = TARGET / "suites"
ROUNDS_PER_MATCH = 40
LINES = [set(map(int, line)) for line in "012 345 678 036 147 258 048 246".split()]

Moves = list[str]


@dataclass
class Recipe:
    # Under crates/games/src.
    file: str
    # In the order that the suite repeats, and the stage of the position after some moves.
    stages: list[int]
    stage: Callable[[Moves], int]
    players: list[str]
    opening_plies: int
    # What a position shares with its mirror images.
    key: Callable[[str], str]
    # A position's kind, and the kinds that each stage goes through.
    kind: Callable[[Moves], str]
    kinds: list[str]


def moves_played(moves: Moves) -> int:
    return len(moves) - moves.count("pass")


def closed_squares(moves: Moves) -> int:
    """In Ultimate: those that are marked, or lie in a small board that is won."""
    boards: dict[tuple[int, int], list[set[int]]] = defaultdict(lambda: [set(), set()])
    for ply, move in enumerate(moves):
        x, y = ord(move[0]) - ord("a"), int(move[1]) - 1
        boards[x // 3, y // 3][ply % 2].add(y % 3 * 3 + x % 3)
    return sum(
        9 if any(line <= held for line in LINES for held in marks) else sum(map(len, marks))
        for marks in boards.values()
    )


def connect4_kind(moves: Moves) -> str:
    played = "".join(moves)
    if any(map(is_won, children(played))):
        return "win"
    # A stone in a column that does not exist hands the turn over.
    free = (column for column in COLUMNS if played.count(column) < HEIGHT)
    return "block" if any(is_won(played + "9" + column) for column in free) else "quiet"


def rows_of(board: str, width: int) -> list[str]:
    return [board[start : start + width] for start in range(0, len(board), width)]


def mirrored(board: str, width: int = len(COLUMNS)) -> str:
    return min(board, "".join(row[::-1] for row in rows_of(board, width)))


def turned(board: str) -> str:
    """It leaves out the mover or the next board, which follows the squares."""
    squares, images = board.split()[0], []
    width = math.isqrt(len(squares))
    for _ in range(4):
        squares = "".join(map("".join, zip(*rows_of(squares, width)[::-1])))
        images.append(mirrored(squares, width))
    return min(images)


def ultimate(file: str) -> Recipe:
    return Recipe(
        file=f"ultimate/{file}",
        stages=[52 + 4 * step % 15 for step in range(15)],
        stage=closed_squares,
        players=[
            "careful", "mcts:playouts=50", "alphabeta:depth=2", "mcts:playouts=200",
            "alphabeta:depth=3", "alphabeta:depth=4",
        ],
        opening_plies=4,
        key=turned,
        kind=lambda _: "",
        kinds=[""],
    )  # fmt: skip


RECIPES = {
    "connect4": Recipe(
        file="connect4/suite.txt",
        stages=[4 + 13 * step % 33 for step in range(33)],
        stage=moves_played,
        players=[
            "win-first", "safe", "mcts:playouts=100", "alphabeta:depth=2", "mcts:playouts=1000",
            "alphabeta:depth=4", "mcts:playouts=5000", "alphabeta:depth=8",
        ],
        opening_plies=4,
        key=mirrored,
        kind=connect4_kind,
        # Left to the games, half would be blocks, and there would be too few wins to learn from.
        kinds=["quiet", "quiet", "block", "quiet", "quiet", "quiet", "win", "quiet"],
    ),
    "reversi": Recipe(
        file="reversi/suite.txt",
        stages=[40 + 4 * step % 15 for step in range(15)],
        stage=moves_played,
        players=[
            "random", "greedy", "mcts:playouts=100", "alphabeta:depth=1", "alphabeta:depth=2",
            "alphabeta:depth=3", "alphabeta:depth=4",
        ],
        opening_plies=6,
        key=lambda board: turned(board) + board.split()[1],
        kind=lambda _: "",
        kinds=[""],
    ),
    "ultimate": ultimate("suite.txt"),
    "ultimate:codingame": ultimate("codingame_suite.txt"),
}  # fmt: skip


def games(game: str, recipe: Recipe) -> Iterator[Moves]:
    """Without end. Each player meets itself and the next stronger one."""
    players, record, rng = recipe.players, WORK / "games.jsonl", random.Random(SEED)
    for seed in count(SEED):
        batch: list[Moves] = []
        for pair in [*zip(players, players), *zip(players, players[1:])]:
            record.unlink(missing_ok=True)
            options = f"-n {ROUNDS_PER_MATCH} --random-openings {recipe.opening_plies}"
            seeded = ["--seed", str(1000 * seed + len(batch)), "--record", str(record)]
            output("match", *pair, "--game", game, *options.split(), *seeded)
            lines = record.read_text().splitlines()[1::2]
            batch += [json.loads(line)["moves"].split() for line in lines]
        rng.shuffle(batch)
        yield from batch


def by_stage(moves: Moves, recipe: Recipe) -> dict[int, Moves]:
    """The moves before each one that is no pass."""
    starts = (moves[:ply] for ply, move in enumerate(moves) if move != "pass")
    return {recipe.stage(start): start for start in starts}


def decisive(game: str, candidates: list[Moves]) -> Iterator[tuple[Moves, str, str]]:
    """Those whose moves differ in value, each with its board and its line for the suite."""
    listed, valued = WORK / "listed.txt", WORK / "valued.txt"
    listed.write_text("\n".join(map(" ".join, candidates)))
    files = ["--positions", str(listed), "--save-positions", str(valued)]
    output("audit", "random", "--game", game, "--questions", "0", *files)
    lines = valued.read_text().splitlines()
    listed.write_text("\n".join(line.split(";")[0] for line in lines))
    judged = json.loads(output("judge", "--game", game, "--file", str(listed), "--format", "json"))
    for line, position in zip(lines, judged["games"], strict=True):
        scores = [int(entry.split(":")[1]) for entry in line.split(";")[1:]]
        if len({(score > 0) - (score < 0) for score in scores}) > 1:
            yield position["moves"], position["board"], line


def suite(game: str, recipe: Recipe) -> list[str]:
    def slot(place: int) -> tuple[int, str]:
        cycle, step = divmod(place, len(recipe.stages))
        stage, kind = recipe.stages[step], recipe.kinds[(cycle + step) % len(recipe.kinds)]
        # Nobody has three in a line much earlier.
        return stage, "quiet" if kind and stage < 7 else kind

    slots = [slot(place) for place in range(SIZE)]
    lacking, source, seen = Counter(slots), games(game, recipe), set()
    found: dict[tuple[int, str], list[str]] = {slot: [] for slot in slots}
    while lacking.total():
        wanted = Counter({slot: n + 1 for slot, n in lacking.items() if n})
        # An audit refuses a file with no decisive position, so one that is known goes along.
        candidates = [lines[0].split(";")[0].split() for lines in found.values() if lines][:1]
        while wanted.total():
            starts = by_stage(next(source), recipe)
            # Long games are the scarce ones, so the late stages choose first.
            for stage in sorted({stage for stage, _ in +wanted}, reverse=True):
                start = starts.get(stage)
                if start and wanted[stage, recipe.kind(start)]:
                    wanted[stage, recipe.kind(start)] -= 1
                    candidates.append(start)
                    break
        for moves, board, line in decisive(game, candidates):
            place = (recipe.stage(moves), recipe.kind(moves))
            if lacking[place] and recipe.key(board) not in seen:
                seen.add(recipe.key(board))
                lacking[place] -= 1
                found[place].append(line)
        print(f"{lacking.total()} to go", flush=True)
    for lines in found.values():
        random.Random(SEED).shuffle(lines)
    return [found[slot].pop() for slot in slots]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=RECIPES)
    game = parser.parse_args().game
    build()
    WORK.mkdir(exist_ok=True)
    lines = suite(game, RECIPES[game])
    (ROOT / "crates/games/src" / RECIPES[game].file).write_text(
        "\n".join(lines) + "\n", newline="\n"
    )


if __name__ == "__main__":
    main()
