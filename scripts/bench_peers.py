#!/usr/bin/env python3
"""Installs every peer, times it beside tttbench, and rewrites results/peers.md. Takes minutes."""

from __future__ import annotations

import json
import subprocess
import sys
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchkit import ROOT, build, output, python_with, run, write_page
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

REVERSI = ["--game", "reversi"]
AUDITS = 50

METHOD = """\
Each rate is work in a second. tttbench and the peer take turns, 21 times, or 5 where the peer takes
seconds. *Times as fast* is the median of the turns' ratios, and *middle half* shows how much the
machine's noise moves them. All are pinned to one core. tttbench is timed as a whole process, but
for MCTS, which `bench` times from inside. The Python peers and `minimax` are timed without their
startup.

| Work | tttbench | The peer |
| --- | --- | --- |
| Random games | `match random random`. *Portable* is with `TTTBENCH_VECTORS=off`, and the *plain path* is `--board bits`. *Rust functions* are two players of `PlayerSpec::from_fn` that return `legal_moves()`, timed from inside | OpenSpiel 2.0.2 in its C++ loop: an `MCTSBot` of one simulation, whose evaluator plays every game. pgx 2.6.0 on JAX, compiled, in batches of 16,384. The `othello` crate 0.1.2 |
| MCTS | Searches of 1,000 simulations from the start, with one playout each | The same with OpenSpiel's C++ `MCTSBot` |
| Best opponent | `audit ai2`, which does both sides and finds every mistake | `TabularBestResponse` to the random player, for both sides |
| Solving | `solve` | The `minimax` crate 0.6.0: `IterativeSearch` on a bitboard, with symmetric hashing and forced moves. Both must find the same value |
| Perft | `perft 11`. Both count the last ply in bulk, without a table | The `othello` crate. Both must find the same count |

The crates are compiled for this very processor, and tttbench as `cargo install` compiles it. The
peers' programs are in [`scripts/peers`](../scripts/peers)."""  # noqa: E501


def audits() -> float:
    began = time.perf_counter()
    for _ in range(AUDITS):
        output("audit", "ai2")
    return AUDITS / (time.perf_counter() - began)


def closures() -> Rate:
    building = ["cargo", "build", "--release", "--bench", "closure", "--message-format=json"]
    messages = map(json.loads, subprocess.check_output(building, cwd=ROOT).splitlines())
    binary = next(it["executable"] for it in messages if "closure" in str(it.get("executable")))
    return lambda: float(subprocess.check_output([binary]))


def leaves(vectors: str = "") -> float:
    counted = run("perft", "11", *REVERSI, vectors=vectors)
    return float(counted.result["count"]) / counted.seconds


def othello_rate(work: str, size: int, expected: int | None = None) -> float:
    began = time.perf_counter()
    count = int(subprocess.check_output([BINARIES / "othello-peer", work, str(size)]))
    seconds = time.perf_counter() - began
    if expected not in (None, count):
        sys.exit(f"the othello crate counts {count}, and tttbench {expected}")
    return (expected or size) / seconds


def solving(board: str) -> Race:
    solve = partial(run, "solve", "--game", f"mnk:{board}")
    expected = solve().result["value"]

    def peer() -> float:
        command = [str(BINARIES / "minimax-peer"), *board.split(",")]
        value, seconds = subprocess.check_output(command, text=True).split()
        if value != expected:
            sys.exit(f"{board}: the minimax crate says {value}, and tttbench {expected}")
        return 1 / float(seconds)

    return Race(f"Solving {board}", {"": lambda: 1 / solve().seconds}, {"`minimax`": peer}, 5)


def races(python: Path) -> Iterator[Race]:
    def openspiel(*arguments: str) -> dict[str, Rate]:
        return {"OpenSpiel": partial(python_rate, python, "openspiel", *arguments)}

    best = best_vectors()
    yield Race(
        "Random 3x3 games",
        {
            best: partial(games, 3 * 10**7),
            "portable": partial(games, 2 * 10**7, vectors="off"),
            "plain path": partial(games, 5 * 10**5, "--board", "bits"),
            "Rust functions": closures(),
        },
        openspiel("random-games", "tic_tac_toe", "500000")
        | {"pgx": partial(python_rate, python, "pgx", "40")},
    )
    mcts = openspiel("mcts", "tic_tac_toe", "300000")
    yield Race("MCTS simulations on 3x3", {"": partial(simulations, "--board", "bits")}, mcts)
    yield Race(
        "Best opponent on 3x3", {"": audits}, openspiel("best-response", "tic_tac_toe", "2"), 5
    )
    yield from map(solving, ["4,4,4", "5,4,4", "5,5,4", "6,5,4"])
    count = run("perft", "11", *REVERSI).result["count"]
    yield Race(
        "Reversi perft leaves",
        {best: leaves, "portable": partial(leaves, "off")},
        {"`othello`": partial(othello_rate, "perft", 11, count)},
    )
    reversi_games = partial(games, 100_000, *REVERSI)
    yield Race(
        "Random Reversi games",
        {best: reversi_games, "portable": partial(reversi_games, vectors="off")},
        {"`othello`": partial(othello_rate, "games", 100_000)}
        | openspiel("random-games", "othello", "1000"),
    )
    mcts = openspiel("mcts", "othello", "1000")
    yield Race("MCTS simulations on Reversi", {"": partial(simulations, *REVERSI)}, mcts)


def main() -> None:
    build()
    python = python_with("open_spiel==2.0.2", "pgx==2.6.0")
    build_peers()
    write_page("peers", "Beside the peers", [race_table(races(python)), "## Method", METHOD])


if __name__ == "__main__":
    main()
