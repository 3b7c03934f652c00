#!/usr/bin/env python3
"""Times matches and audits beside OpenSpiel, which it installs, and rewrites results/matches.md."""

from __future__ import annotations

import subprocess
import tempfile
from functools import partial
from pathlib import Path

from benchkit import (
    OPEN_SPIEL,
    ROOT,
    build,
    cpu_info,
    medians,
    peak_mebibytes,
    python_with,
    run,
    table,
    write_page,
)


def peer_seconds(python: Path, work: str, number: int) -> float:
    command = [str(python), str(ROOT / "scripts" / "openspiel_peer.py"), work, "tic_tac_toe"]
    return float(subprocess.check_output([*command, str(number)]).split()[0])


def games_a_second(rounds: int, options: str, vectors: str) -> float:
    arguments = f"match ai2 ai2 -n {rounds} {options}".split()
    return 2 * rounds / run(*arguments, vectors=vectors).seconds


def random_games(python: Path) -> str:
    flags = cpu_info("flags").split()
    paths = [("Plain path", 10**6, "-j 1 --board bits", ""), ("Portable", 2 * 10**7, "-j 1", "off")]
    paths += [("AVX2", 4 * 10**7, "-j 1", "avx2")] if "avx2" in flags else []
    paths += [("AVX-512", 10**8, "-j 1", "")] if "avx512dq" in flags else []
    paths += [("Fastest, on two threads", 2 * 10**8, "-j 2", "")]
    peer_games = 300_000
    peer, *ours = medians(
        7,
        [lambda: peer_games / peer_seconds(python, "random-games", peer_games)]
        + [partial(games_a_second, *path[1:]) for path in paths],
    )
    rates = [("OpenSpiel 2.0.2", peer), *((path[0], rate) for path, rate in zip(paths, ours))]
    rows = [[name, f"{rate / 1e6:,.2f}", f"{rate / peer:,.0f}"] for name, rate in rates]
    return (
        "## Random against random\n\n"
        "Medians of seven runs in turn, on one thread unless said. tttbench is timed as the whole\n"
        "process `match ai2 ai2`. OpenSpiel is timed in its fastest loop alone: an `MCTSBot`\n"
        "of one simulation, whose `RandomRolloutEvaluator` plays every game in C++.\n\n"
        f"{table('Path | Million games a second | Times OpenSpiel', rows)}\n\n"
        f"Two threads play {ours[-1] / ours[-2]:.2f} times as fast as one."
    )


def audits(python: Path) -> str:
    def ours() -> float:
        return medians(9, [lambda: run("audit", "ai2").seconds])[0]

    def theirs() -> float:
        return sum(peer_seconds(python, "best-response", side) for side in (0, 1))

    own, peer = medians(1, [ours, theirs])
    row = [f"{own * 1000:.1f}", f"{peer * 1000:,.0f}", f"{peer / own:,.0f}"]
    return (
        "## The best opponent of the random player\n\n"
        "The whole process `audit ai2`, which does both sides and lists every mistake (median of\n"
        "nine), beside one run of OpenSpiel's `TabularBestResponse` for each side.\n\n"
        + table("tttbench, ms | OpenSpiel, ms | Times as fast", [row])
    )


def whole_commands() -> str:
    def row(command: str, repeats: int, shown: str = "") -> list[str]:
        seconds = medians(repeats, [lambda: run(*command.split()).seconds])[0]
        memory = peak_mebibytes(*command.split())
        return [f"`{shown or command}`", f"{seconds * 1000:,.1f}", f"{memory:.1f}"]

    quick = ["match ai2 ai14 -n 5000", "tree --stats", "tournament --exact", "tournament"]
    rows = [row(command, 21) for command in quick] + [row("match ai2 ai2 -n 1e9", 1)]
    with tempfile.TemporaryDirectory() as folder:
        for rounds, flag in [("5e4", "overwrite"), ("5e5", "overwrite"), ("5e5", "resume")]:
            command = f"match ai2 ai2 -n {rounds} --record FILE --{flag}"
            rows.append(row(command.replace("FILE", f"{folder}/games.jsonl"), 3, command))
    return (
        "## Whole commands\n\n"
        "From start to exit, on all cores. The last reads a finished record of a million games.\n\n"
        + table("Command | Milliseconds | Peak MiB", rows)
    )


def main() -> None:
    build()
    python = python_with(OPEN_SPIEL)
    sections = [random_games(python), audits(python), whole_commands()]
    write_page("matches", "The speed of matches and audits", sections)


if __name__ == "__main__":
    main()
