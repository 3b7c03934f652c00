#!/usr/bin/env python3
"""Plays real engines, measures what a clock charges, and rewrites results/engines.md.

Each argument is a file with one engine: its player, as in docs/reference/bots.md, and on a second
line the folder that it runs in.
"""

import statistics
import sys
from pathlib import Path

from benchkit import TTTBENCH, build, run, table, write_page

CLOCK, ROUNDS, DEPTH = "2+0.02", 100, 6
# The game and the opponent for each protocol.
SETTINGS = {
    "pbrain": ("gomoku", "alphabeta:depth=2"),
    "nboard": ("reversi", "alphabeta:depth=4"),
    "gtp": ("reversi", "alphabeta:depth=4"),
}

GAMES = f"""\
## Real engines

Each plays {2 * ROUNDS} games with `--clock {CLOCK} --random-openings 4 --seed 1`, and over
NBoard at depth {DEPTH}. The table shows that the protocols work. It is no rating: see [how each
engine was set up](../docs/reference/bots.md#engines-that-were-tried)."""

AUDIT = """\
## An audit of a strong engine

NTest at depth 8, with the default 2,000 questions. The table has the questions that it took to
beat it on each side."""

OVERHEAD = """\
## What a clock charges

The engine is `tttbench bot first --protocol P`, which hardly thinks. Its time for a move, as
`--timing` and the clock see it, is thus an upper bound on what tttbench and the pipes add. Each
figure is the median of five matches of 20 games with `-j 1`."""


def games(file: str) -> list[str]:
    player, folder = Path(file).read_text().splitlines()
    label, _, command = player.partition("=")
    protocol = command.partition(":")[0]
    game, opponent = SETTINGS[protocol]
    result = run(
        *("match", player, opponent, f"--game={game}", f"--rounds={ROUNDS}", f"--clock={CLOCK}"),
        *("--random-openings=4", "--seed=1", "--allow-forfeits", f"--set=dir={folder}"),
        *[f"--set=depth={DEPTH}"] * (protocol == "nboard"),
    ).result
    faults = [sum(it["count"] for it in result[key]) for key in ("forfeits", "time_losses")]
    return [label, protocol, f"`{opponent}`", f"{result['score']:.1%}", *map(str, faults)]


def overhead(protocol: str) -> list[str]:
    engine = f"engine={protocol}:'{TTTBENCH}' bot first --protocol {protocol}"
    options = [f"--game={SETTINGS[protocol][0]}", "--clock=60", "--timing", "-n10", "-j1"]
    timings = [run("match", engine, "random", *options).result["timing"][0] for _ in range(5)]
    times = (statistics.median(it[key] for it in timings) for key in ("median_ms", "p99_ms"))
    return [protocol, *(f"{time:.3f} ms" for time in times)]


def audit(file: str) -> list[str]:
    player, folder = Path(file).read_text().splitlines()
    result = run("audit", player, "--game=reversi", f"--set=dir={folder}", "--set=depth=8").result
    needed = (result[side]["questions_to_beat"] or "none found" for side in ("first", "second"))
    return [player.partition("=")[0], f"{result['accuracy']['estimate']:.1%}", *map(str, needed)]


build()
audited = table(
    "Engine | Accuracy | As Black | As White",
    [audit(file) for file in sys.argv[1:] if Path(file).read_text().startswith("NTest=")],
)
played = table(
    "Engine | Protocol | Opponent | Its score | Forfeits | Losses on time",
    [games(file) for file in sys.argv[1:]],
)
charged = table("Protocol | Median | 99th percentile", [overhead(it) for it in SETTINGS])
sections = [GAMES, played, AUDIT, audited, OVERHEAD, charged]
write_page("engines", "Engines", sections, arguments="ENGINE...")
