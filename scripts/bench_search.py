#!/usr/bin/env python3
"""Times the boards, the searches, and MCTS beside OpenSpiel. Rewrites results/search-speed.md."""

from __future__ import annotations

import subprocess
from pathlib import Path

from benchkit import OPEN_SPIEL, ROOT, build, medians, output, python_with, run, table, write_page


def own_simulations_a_second() -> float:
    speeds = run("bench", "--board", "bits", "-j", "1").result["boards"][0]["speeds"]
    return next(float(speed["per_second"]) for speed in speeds if speed["work"] == "mcts")


def peer_simulations_a_second(python: Path) -> float:
    command = [str(python), str(ROOT / "scripts" / "openspiel_peer.py")]
    seconds, done = subprocess.check_output([*command, "mcts", "tic_tac_toe", "200000"]).split()
    return float(done) / float(seconds)


def beside_openspiel() -> str:
    python = python_with(OPEN_SPIEL)
    own, peer = medians(7, [own_simulations_a_second, lambda: peer_simulations_a_second(python)])
    row = [f"{own / 1e6:.2f}", f"{peer / 1e6:.2f}", f"{own / peer:.1f}"]
    return (
        "## MCTS beside OpenSpiel\n\n"
        "Million simulations a second on one thread, in searches of 1,000 from the empty 3x3\n"
        "board, with one random playout each. Medians of seven runs in turn. The peer is the C++\n"
        "`MCTSBot` of OpenSpiel 2.0.2, and the figure of tttbench that of `bench`.\n\n"
        + table("tttbench | OpenSpiel | Times as fast", [row])
    )


def boards(game: str) -> str:
    return output("bench", "--game", game, "--time", "200ms", "--format", "markdown").rstrip()


def clocks() -> str:
    rows = []
    for name in ["deepening", "montecarlo", "mcts"]:
        arguments = f"match {name}:ms=20 ai6 --game mnk:15,15,5 -n 3 --seed 1 -j 1 --timing"
        timing = run(*arguments.split()).result["timing"][0]
        rows.append([name, *(f"{timing[field]:.1f}" for field in ("median_ms", "longest_ms"))])
    return (
        "## Keeping to a clock\n\n"
        "`tttbench match PLAYER:ms=20 ai6 --game mnk:15,15,5 -n 3 --seed 1 -j 1 --timing`\n\n"
        + table("Player | Median move, ms | Longest move, ms", rows)
    )


def main() -> None:
    build()
    sections = [beside_openspiel(), boards("ttt"), boards("mnk:15,15,5"), clocks()]
    write_page("search-speed", "The speed of boards and searches", sections)


if __name__ == "__main__":
    main()
