#!/usr/bin/env python3
"""Times Reversi beside the othello crate and OpenSpiel, and rewrites results/reversi.md.

With --ratings it rates the players and gtp-rhino, and rewrites results/reversi-ratings.md.
TTTBENCH_DATA names the folder with fforum-20-39.obf, one of the problem files of Edax.
"""

from __future__ import annotations

import argparse
import os
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import benchkit
from benchkit import ROOT, TARGET, build, medians, output, run, table, write_page

PEER = TARGET / "peers" / "release" / "othello-peer"
ENDGAMES = Path(os.environ.get("TTTBENCH_DATA", ROOT.parent / "shared/data")) / "fforum-20-39.obf"
ONE_THREAD = ["--game", "reversi", "-j", "1"]
LEAVES = 212_258_800
GAMES = 400_000


def peer_rate(amount: int, work: str, size: int) -> float:
    began = time.perf_counter()
    count = int(subprocess.check_output([PEER, work, str(size)]))
    if work == "perft" and count != amount:
        sys.exit(f"the peer counts {count} leaves")
    return amount / (time.perf_counter() - began)


def leaves_a_second(vectors: str) -> float:
    counted = run("perft", "11", *ONE_THREAD, vectors=vectors)
    return float(counted.result["count"]) / counted.seconds


def games_a_second(vectors: str) -> float:
    match = ["match", "random", "random", "-n", str(GAMES // 2)]
    return GAMES / run(*match, *ONE_THREAD, vectors=vectors).seconds


def simulations_a_second(vectors: str) -> float:
    speeds = run("bench", "--time", "100ms", *ONE_THREAD, vectors=vectors).result["boards"][0]
    return next(float(row["per_second"]) for row in speeds["speeds"] if row["work"] == "mcts")


def openspiel_simulations_a_second(python: Path) -> float:
    command = [str(python), str(ROOT / "scripts" / "openspiel_peer.py"), "mcts", "othello", "1000"]
    seconds, done = subprocess.check_output(command).split()
    return float(done) / float(seconds)


def race(work: str, own: Callable[[str], float], peer: Callable[[], float]) -> list[str]:
    settings = ["off", "avx2", "on"]
    *ours, theirs = medians(3, [*(partial(own, vectors) for vectors in settings), peer])
    return [work, f"{theirs:,.0f}", *(f"{rate:,.0f} ({rate / theirs:.1f}x)" for rate in ours)]


def racing() -> str:
    spiel = partial(openspiel_simulations_a_second, benchkit.python_with(benchkit.OPEN_SPIEL))
    rows = [
        race("Perft 11, leaves", leaves_a_second, partial(peer_rate, LEAVES, "perft", 11)),
        race("Random games", games_a_second, partial(peer_rate, GAMES // 4, "games", GAMES // 4)),
        race("MCTS simulations", simulations_a_second, spiel),
    ]
    return (
        "## Beside the peers\n\n"
        "Work in a second on one thread, medians of three runs in turn. The peer in perft and\n"
        "random games is `othello` 0.1.2, compiled for this very processor and set up in\n"
        "[`scripts/othello-peer`](../scripts/othello-peer/src/main.rs). Both count the last ply\n"
        "in bulk, without a table. The peer in MCTS is OpenSpiel 2.0.2, in searches of 1,000 from\n"
        "the start. The commands are `perft 11`, `match random random` and `bench`, and the last\n"
        "column is what they do unless `TTTBENCH_VECTORS` is set.\n\n"
        + table("Work | Peer | Scalar | AVX2 | Best vectors", rows)
    )


def solving() -> str:
    runs = [run("solve", "--file", str(ENDGAMES), "-j", threads) for threads in "12"]
    rows = [
        [
            str(threads),
            f"{solved.result['nodes'] / 1e6:.0f}",
            f"{solved.seconds:.1f}",
            f"{solved.result['nodes'] / solved.seconds / 1e6:.1f}",
            f"{runs[0].seconds / solved.seconds:.2f}",
        ]
        for threads, solved in enumerate(runs, 1)
    ]
    header = "Threads | Million nodes | Seconds | Million nodes a second | Times as fast"
    command = "`tttbench solve --file fforum-20-39.obf -j THREADS`, one run each"
    return f"## Endgames\n\n{command}\n\n{table(header, rows)}"


def ratings() -> list[str]:
    best = "alphabeta:depth=6,endgame=16"
    engine = "rhino=gtp:/usr/games/gtp-rhino"
    players = "random first greedy squares mobility alphabeta:depth=2 alphabeta:depth=4 mcts"
    options = "--game reversi --random-openings 4 --seed 1"
    commands = [
        f"tournament {players} {best} {engine} -n 15 {options}",
        f"match {best} {engine} -n 50 {options}",
    ]
    return [
        "`rhino` is GRhino 0.16.1 at its default level. Its games differ between launches.",
        *(f"```text\n$ tttbench {line}\n{output(*line.split())}```" for line in commands),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ratings", action="store_true", help="rate the players: takes minutes")
    wants_ratings = parser.parse_args().ratings
    build()
    if wants_ratings:
        return write_page("reversi-ratings", "The Reversi ladder", ratings(), timed=False)
    if not ENDGAMES.exists():
        parser.error(f"there is no {ENDGAMES}; set TTTBENCH_DATA")
    # The peer uses vector and BMI2 instructions only if it is compiled for them.
    os.environ["RUSTFLAGS"] = "-C target-cpu=native"
    build(ROOT / "scripts" / "othello-peer", TARGET / "peers")
    write_page("reversi", "The speed of Reversi", [racing(), solving()])


if __name__ == "__main__":
    main()
