#!/usr/bin/env python3
"""Times `solve` and `tree --stats`, and rewrites results/solver.md.

With --long it makes the runs that take minutes, and rewrites results/solver-long.md.
Needs GNU time.
"""

from __future__ import annotations

import argparse
import json
import subprocess
import time
from dataclasses import dataclass

from benchkit import CORES, TTTBENCH, Run, build, table, write_page


@dataclass
class Profile(Run):
    cpu_seconds: float
    mebibytes: float


def profile(*arguments: str) -> Profile:
    """Takes every measure from one run, since some take minutes."""
    command = ["time", "--format", "%U %S %M", str(TTTBENCH), *arguments, "-q", "--format", "json"]
    began = time.perf_counter()
    done = subprocess.run(command, capture_output=True, check=True)
    seconds = time.perf_counter() - began
    user, system, kibibytes = map(float, done.stderr.split()[-3:])
    return Profile(json.loads(done.stdout), seconds, user + system, kibibytes / 1024)


def median_profile(repeats: int, *arguments: str) -> Profile:
    runs = sorted((profile(*arguments) for _ in range(repeats)), key=lambda run: run.seconds)
    return runs[repeats // 2]


def measures(run: Profile) -> list[str]:
    return [f"{run.seconds:.3f}", f"{run.cpu_seconds:.2f}", f"{run.mebibytes:,.0f}"]


def solving(boards: list[str], threads: list[int], repeats: int) -> str:
    rows = []
    for board in boards:
        for count in threads:
            solved = median_profile(repeats, "solve", "--game", f"mnk:{board}", "-j", str(count))
            found = [solved.result["value"], str(count), f"{solved.result['nodes']:,}"]
            rows.append([board, *found, *measures(solved)])
    header = "Board | Value | Threads | Nodes | Seconds | CPU seconds | Peak MiB"
    command = "`tttbench solve --game mnk:BOARD -j THREADS`"
    return f"## Large boards\n\n{command}\n\n{table(header, rows)}"


def counting(boards: list[str], repeats: int) -> str:
    rows = []
    for board in boards:
        stats = median_profile(repeats, "tree", "--stats", "--game", f"mnk:{board}")
        counts = [f"{stats.result[field]:,}" for field in ("positions", "classes")]
        rows.append([board, *counts, stats.result["value"], *measures(stats)])
    header = "Board | Positions | Up to symmetry | Value | Seconds | CPU seconds | Peak MiB"
    command = "`tttbench tree --stats --game mnk:BOARD`, on all cores"
    return f"## Counting trees\n\n{command}\n\n{table(header, rows)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--long", action="store_true", help="make the runs that take minutes")
    options = parser.parse_args()
    build()
    if options.long:
        largest = solving(["9,6,5", "8,7,5"], sorted({1, CORES}), 1)
        sections = ["One run each.", counting(["5,4,4"], 1), largest]
        write_page("solver-long", "Long solves and counts", sections)
        return
    large = solving(["8,8,4", "6,6,5", "7,6,5", "7,7,5", "8,8,6"], sorted({1, CORES}), 3)
    trees = counting(["4,3,3", "4,4,3", "4,4,4"], 3)
    sections = ["Medians of three runs.", large, trees]
    write_page("solver", "Solving and counting", sections)


if __name__ == "__main__":
    main()
