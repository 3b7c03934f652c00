#!/usr/bin/env python3
"""Measures Connect Four, and rewrites a page of `results`. Each part takes minutes.

TTTBENCH_DATA names the folder whose `connect4` holds Pascal Pons' six sets of positions.
"""

from __future__ import annotations

import argparse
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchkit import ROOT, TARGET, build, medians, output, python_with, run, table, write_page
from races import (
    BINARIES,
    Race,
    Rate,
    best_vectors,
    build_peers,
    games,
    python_rate,
    race_table,
    simulations,
)

SETS = Path(os.environ.get("TTTBENCH_DATA", ROOT.parent / "shared/data")) / "connect4"
GAME = ["--game", "connect4"]
# How many positions of each set are raced, and in how many turns.
RACED = {
    "L3_R1": (1000, 11),
    "L2_R1": (1000, 11),
    "L1_R1": (1000, 3),
    "L2_R2": (1000, 3),
    "L1_R2": (100, 3),
    "L1_R3": (10, 3),
}
# By width and height, the ply of the winning stone, from Tromp and Steininger. The rest are draws.
WINNING_PLIES = {
    (6, 4): 24, (8, 4): 32, (9, 4): 36, (8, 5): 39, (9, 5): 41, (6, 6): 36, (7, 6): 41, (8, 6): 48,
    (9, 6): 52, (6, 7): 41, (8, 7): 53, (9, 7): 55,
}  # fmt: skip

METHOD = """\
Each rate is positions, games or simulations in a second. tttbench and the peers take turns, pinned
to one core. *Times as fast* is the median of the turns' ratios, and *middle half* shows how much the
machine's noise moves them.

| Work | tttbench | The peer |
| --- | --- | --- |
| A set of Pascal Pons | `solve --file SET -j 1`, timed as a whole process. It also finds a best move, and writes JSON | BitBully 0.0.79 with `mtdf`, and the `connect-four-ai` crate 1.0.0, compiled for this very processor. Each is timed from when it reads the file, after it has started and made its table. BitBully's *bare loop* leaves out reading the file too |
| Random games | `match random random`, as a whole process. *Portable* is with `TTTBENCH_VECTORS=off` | OpenSpiel 2.0.2 in its C++ loop |
| MCTS | Searches of 1,000 simulations from the start, as `bench` times them | The same with OpenSpiel's C++ `MCTSBot` |

Each solver finds exact scores with no book, starts a set with an empty table and keeps it to the end
of the set. Each must agree with every score of the file. The peers' programs are in
[`scripts/peers`](../scripts/peers)."""  # noqa: E501


def solving(name: str, python: Path) -> Race:
    count, turns = RACED[name]
    file = TARGET / "peers" / name
    file.write_text("\n".join((SETS / f"Test_{name}").read_text().splitlines()[:count]))

    def ours(vectors: str = "") -> float:
        return count / run("solve", *GAME, "--file", str(file), "-j", "1", vectors=vectors).seconds

    def crate() -> float:
        seconds, _ = subprocess.check_output([BINARIES / "connect-four-peer", file]).split()
        return count / float(seconds)

    ways: dict[str, Rate] = {best_vectors(): ours, "portable": partial(ours, "off")}
    if best_vectors() == "AVX-512":
        ways["AVX2"] = partial(ours, "avx2")
    bitbully = partial(python_rate, python, "bitbully", str(file))
    peers: dict[str, Rate] = {"BitBully": bitbully, "`connect-four-ai`": crate}
    if name == "L3_R1":
        peers["BitBully's bare loop"] = partial(bitbully, "bare")
    return Race(f"`{name}`, {count:,} positions", ways, peers, turns)


def races(python: Path) -> Iterator[Race]:
    yield from (solving(name, python) for name in RACED)
    random_games = partial(games, 2_000_000, *GAME)
    openspiel = partial(python_rate, python, "openspiel")
    yield Race(
        "Random games",
        {best_vectors(): random_games, "portable": partial(random_games, vectors="off")},
        {"OpenSpiel": partial(openspiel, "random-games", "connect_four", "50000")},
        9,
    )
    mcts: dict[str, Rate] = {"OpenSpiel": partial(openspiel, "mcts", "connect_four", "50000")}
    yield Race("MCTS simulations", {"": partial(simulations, *GAME)}, mcts, 9)


def peers() -> None:
    python = python_with("open_spiel==2.0.2", "bitbully==0.0.79")
    build_peers()
    sections = [race_table(races(python)), "## Method", METHOD]
    write_page("connect4-peers", "Connect Four beside the peers", sections)


def whole_sets() -> str:
    rows = []
    for name in RACED:
        solved = run("solve", *GAME, "--file", str(SETS / f"Test_{name}"))
        checked, nodes = solved.result["checked"], solved.result["nodes"]
        means = [f"{nodes / checked:,.0f}", f"{1000 * solved.seconds / checked:.3g}"]
        rows.append([f"`{name}`", f"{checked:,}", str(solved.result["mismatches"]), *means])
    header = "Set | Scores checked | Wrong | Mean nodes | Mean milliseconds"
    return f"`tttbench solve --game connect4 --file SET`, on every core.\n\n{table(header, rows)}"


def empty_board() -> str:
    timers = [partial(lambda j: run("solve", *GAME, "-j", j).seconds, threads) for threads in "12"]
    one, two = medians(7, timers)
    return (
        f"`tttbench solve --game connect4` takes {one:.1f} s on one thread and {two:.1f} s on two, "
        f"which is {one / two:.2f} times as fast. These are medians of seven runs in turn."
    )


def board(width: int, height: int) -> str:
    """How the game ends and the time that it took, or nothing after a minute."""
    try:
        solved = run("solve", "--game", f"connect4:{width},{height}", "--force", timeout=60)
    except subprocess.TimeoutExpired:
        return ""
    ply = WINNING_PLIES.get((width, height))
    score = (1 + (width * height - ply) // 2) * (1 if ply % 2 else -1) if ply else 0
    if solved.result["score"] != score:
        sys.exit(f"{width},{height} scores {solved.result['score']}, and not the published {score}")
    return f"{ply or 'draw'}, {solved.seconds:.2g} s"


def boards() -> str:
    rows = []
    for height in range(4, 8):
        row = [board(4, height)]
        for width in range(5, 10):
            row.append(row[-1] and board(width, height))
        rows.append([str(height), *(cell or "over a minute" for cell in row)])
    return (
        "`tttbench solve --game connect4:W,H`, on every core. A number is the ply of the winning "
        "stone. Each result agrees with those of John Tromp and of Steininger. A board "
        "wider than one that took over a minute was not tried.\n\n"
        + table("Height, by width | 4 | 5 | 6 | 7 | 8 | 9", rows)
    )


def reviews() -> str:
    match = "match expert:level=3 expert:level=4 --random-openings 2 -n 15 --seed 1"
    with tempfile.TemporaryDirectory() as folder:
        record = str(Path(folder, "games.jsonl"))
        output(*match.split(), *GAME, "--record", record)
        (seconds,) = medians(3, [lambda: run("review", "--file", record).seconds])
    return (
        f"`tttbench review` takes {seconds:.1f} s on every core for the 30 games of "
        f"`{match} --game connect4`, as the median of three runs. Most of that goes to the "
        "moves that were not played, just after the book ends."
    )


def solver() -> None:
    sections = ["## Pascal Pons' sets", whole_sets(), "## The empty board", empty_board()]
    sections += ["## Reviews", reviews(), "## Other boards", boards()]
    write_page("connect4", "Solving Connect Four", sections)


def ratings() -> None:
    command = "tournament --game connect4 --random-openings 2 -n 50 --seed 1"
    shown = f"```text\n$ tttbench {command}\n{output(*command.split())}```"
    write_page("connect4-ratings", "The Connect Four ladder", [shown], timed=False)


def main() -> None:
    parts = {part.__name__: part for part in [peers, solver, ratings]}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    part = parts[parser.parse_args().part]
    if part is not ratings and not SETS.exists():
        parser.error(f"there is no {SETS}; set TTTBENCH_DATA")
    build()
    part()


if __name__ == "__main__":
    main()
