#!/usr/bin/env python3
"""Rates the levels of expert, plays it against its rivals, and rewrites results/expert.md.

Each engine is given as a file with its player, as in docs/reference/bots.md, and on a second line
the folder that it runs in. It takes about twenty minutes.
"""

from __future__ import annotations

import argparse
from pathlib import Path
from typing import Any

from benchkit import build, run, table, write_page

OPENING_PLIES = {"reversi": 4, "gomoku": 2, "connect4:9,7": 4, "ultimate:codingame": 4}
LEVEL_ROUNDS = {"reversi": 500, "gomoku": 200, "connect4:9,7": 150, "ultimate:codingame": 200}
RIVAL_ROUNDS = 200

METHOD = """\
Every match has `--seed 1` and `--random-openings`."""

RIVALS = f"""\
## Rivals

Each row is a match of {2 * RIVAL_ROUNDS} games. The times are those of the median move, from
`--timing`, and an engine's include its pipe. The engines were
[set up as the manual says](../docs/reference/bots.md#engines-that-were-tried).

The side that moves first in Gomoku wins with best play. The number of random stones decides how
much of that lead is left, and so how much even a far stronger player can score."""

LEVELS = """\
## Levels

Each level plays a match against the one below it. A rating is the sum of the steps up to that
level, so level 1 is 0. The ratings of different games cannot be compared."""


def match(game: str, plies: int, rounds: int, *arguments: str) -> dict[str, Any]:
    settings = [f"--game={game}", f"--random-openings={plies}", f"--rounds={rounds}", "--seed=1"]
    return run("match", *arguments, *settings).result


def levels(game: str, rounds: int) -> str:
    rows, rating, plies = [], 0.0, OPENING_PLIES[game]
    for level in range(2, 11):
        players = [f"expert:level={it}" for it in (level, level - 1)]
        elo = match(game, plies, rounds, *players)["elo"]
        rating += elo["estimate"]
        interval = f"{elo['low']:.0f} to {elo['high']:.0f}"
        rows.append([str(level), f"{rating:,.0f}", f"{elo['estimate']:.0f}", interval])
    header = "Level | Rating | Step in Elo | 95% interval of the step"
    title = f"`{game}`, {2 * rounds:,} games for each step, after {plies} random moves"
    return f"### {title}\n\n{table(header, rows)}"


def rival_row(
    game: str, player: str, rival: str, *options: str, name: str = "", plies: int = 0
) -> list[str]:
    plies = plies or OPENING_PLIES[game]
    result = match(game, plies, RIVAL_ROUNDS, player, rival, "--timing", *options)
    low, high = result["score_interval"]
    medians = {timing["player"]: timing["median_ms"] for timing in result["timing"]}
    times = [f"{medians[label]:.3f} ms" for label in result["players"]]
    score = f"{result['score']:.1%} ({low:.1%} to {high:.1%})"
    return [f"`{game}`", str(plies), f"`{player}`", name or f"`{rival}`", score, *times]


def engine_row(game: str, player: str, file: Path, limit: str) -> list[str]:
    engine, folder = file.read_text().splitlines()
    name = f"{engine.partition('=')[0]}, `{limit}`"
    return rival_row(game, player, engine, f"--set=dir={folder}", f"--set={limit}", name=name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ntest", type=Path)
    parser.add_argument("rapfi", type=Path)
    engines = parser.parse_args()
    build()
    steps = [levels(*it) for it in LEVEL_ROUNDS.items()]
    rivals = [
        rival_row("reversi", "expert", "alphabeta:depth=6,endgame=12"),
        engine_row("reversi", "expert", engines.ntest, "depth=6"),
        engine_row("reversi", "expert:nodes=6000", engines.ntest, "depth=6"),
        *(rival_row("gomoku", "expert", "alphabeta:depth=4", plies=it) for it in (1, 2, 3)),
        engine_row("gomoku", "expert", engines.rapfi, "nodes=5000"),
        rival_row("reversi", "expert:level=1", "greedy"),
        rival_row("gomoku", "expert:level=1", "ai6"),
        rival_row("connect4:9,7", "expert:level=1", "block"),
    ]
    header = (
        "Game | Random moves | Player | Rival | Score and 95% interval"
        " | Player's move | Rival's move"
    )
    sections = [METHOD, RIVALS, table(header, rivals), LEVELS, *steps]
    write_page("expert", "The strength of `expert`", sections, arguments="NTEST RAPFI")


if __name__ == "__main__":
    main()
