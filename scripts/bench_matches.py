#!/usr/bin/env python3
"""Times matches on one and two threads, and whole commands. Rewrites results/matches.md."""

from __future__ import annotations

import statistics
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from benchkit import build, medians, peak_mebibytes, rounds_of, run, table, write_page


def seconds(command: str) -> float:
    return run(*command.split()).seconds


def two_processes() -> float:
    with ThreadPoolExecutor() as pool:
        return max(pool.map(seconds, ["match ai2 ai2 -n 2.5e7 -j 1"] * 2))


def threads() -> str:
    command = "match ai2 ai2 -n 5e7"
    ways = [partial(seconds, f"{command} -j {count}") for count in (1, 2)]
    turns = rounds_of(21, [*ways, two_processes])
    gain, most = (statistics.median(turn[0] / turn[way] for turn in turns) for way in (1, 2))
    return (
        f"## Threads\n\nTwo threads play `{command}` {gain:.2f} times as fast as one. Two\n"
        f"processes with half each, which show the machine's limit, reach {most:.2f}. These are\n"
        "median ratios of 21 runs in turn. The speed of one is [beside the peers](peers.md)."
    )


def whole_commands() -> str:
    def row(command: str, repeats: int, shown: str = "") -> list[str]:
        median = medians(repeats, [partial(seconds, command)])[0]
        memory = peak_mebibytes(*command.split())
        return [f"`{shown or command}`", f"{median * 1000:,.1f}", f"{memory:.1f}"]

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
    write_page("matches", "The speed of matches", [threads(), whole_commands()])


if __name__ == "__main__":
    main()
