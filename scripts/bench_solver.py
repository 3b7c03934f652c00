#!/usr/bin/env python3
"""Times `solve` beside the minimax crate, and `tree --stats`, and rewrites results/solver.md.

With --long it makes the runs that take minutes, and rewrites results/solver-long.md.
"""

from __future__ import annotations

import argparse
import json
import os
import platform
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target"))
TTTBENCH = TARGET / "release" / "tttbench"
PEER = TARGET / "peers" / "release" / "minimax-peer"
CORES = os.cpu_count() or 1


@dataclass
class Run:
    result: dict[str, Any]
    seconds: float
    cpu_seconds: float
    mebibytes: float


def run(*arguments: str) -> Run:
    """Runs tttbench once, measuring the whole process."""
    command = [str(TTTBENCH), *arguments, "--format", "json", "--quiet"]
    began = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as child:
        assert child.stdout is not None
        output = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
    seconds = time.perf_counter() - began
    if status != 0:
        sys.exit(f"{' '.join(command)} failed")
    peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Run(json.loads(output), seconds, usage.ru_utime + usage.ru_stime, peak)


def median_run(repeats: int, *arguments: str) -> Run:
    runs = sorted((run(*arguments) for _ in range(repeats)), key=lambda run: run.seconds)
    return runs[repeats // 2]


def table(header: str, rows: list[list[str]]) -> str:
    columns = header.split(" | ")
    lines = [columns, ["---"] * len(columns), *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def race(board: str) -> list[str]:
    """Solves a board with both programs in turn, which must agree on its value."""
    ours, theirs = [], []
    for _ in range(5):
        solved = run("solve", "--game", f"mnk:{board}", "-j", "1")
        value, seconds = subprocess.check_output([PEER, *board.split(",")], text=True).split()
        if value != solved.result["value"]:
            sys.exit(f"{board}: the peer says {value}, and tttbench {solved.result['value']}")
        ours.append(solved.seconds)
        theirs.append(float(seconds))
    own, peer = statistics.median(ours), statistics.median(theirs)
    return [board, value, f"{own * 1000:.1f}", f"{peer * 1000:,.0f}", f"{peer / own:.0f}"]


def measures(run: Run) -> list[str]:
    return [f"{run.seconds:.3f}", f"{run.cpu_seconds:.3f}", f"{run.mebibytes:,.0f}"]


def solving(boards: list[str], threads: list[int], repeats: int) -> str:
    rows = []
    for board in boards:
        for count in threads:
            solved = median_run(repeats, "solve", "--game", f"mnk:{board}", "-j", str(count))
            found = [solved.result["value"], str(count), f"{solved.result['nodes']:,}"]
            rows.append([board, *found, *measures(solved)])
    header = "Board | Value | Threads | Nodes | Seconds | CPU seconds | Peak MiB"
    command = "`tttbench solve --game mnk:BOARD -j THREADS`"
    return f"## Large boards\n\n{command}\n\n{table(header, rows)}"


def counting(boards: list[str], repeats: int) -> str:
    rows = []
    for board in boards:
        stats = median_run(repeats, "tree", "--stats", "--game", f"mnk:{board}")
        counts = [f"{stats.result[field]:,}" for field in ("positions", "classes")]
        rows.append([board, *counts, stats.result["value"], *measures(stats)])
    header = "Board | Positions | Up to symmetry | Value | Seconds | CPU seconds | Peak MiB"
    command = "`tttbench tree --stats --game mnk:BOARD`, on all cores"
    return f"## Counting trees\n\n{command}\n\n{table(header, rows)}"


def racing() -> str:
    rows = [race(board) for board in ["5,4,4", "5,5,4", "6,5,4"]]
    return (
        "## Beside the minimax crate\n\n"
        "One thread each, five runs in turn. The time of tttbench is that of its whole process,\n"
        "and the peer's that of its search alone. The peer is `minimax` 0.6.0, set up in\n"
        "[`scripts/minimax-peer`](../scripts/minimax-peer/src/main.rs).\n\n"
        + table("Board | Value | tttbench, ms | minimax, ms | Times as fast", rows)
    )


def processor() -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    names = (line.split(":")[1].strip() for line in lines if line.startswith("model name"))
    return next(names, platform.processor())


def build(manifest: Path, target: Path) -> None:
    options = ["--manifest-path", str(manifest), "--target-dir", str(target)]
    subprocess.run(["cargo", "build", "--release", "--locked", "--quiet", *options], check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--long", action="store_true", help="make the runs that take minutes")
    options = parser.parse_args()
    build(ROOT / "Cargo.toml", TARGET)
    if options.long:
        name, title, method = "solver-long", "Long solves and counts", " --long`, one run each"
        sections = [counting(["5,4,4"], 1), solving(["8,7,5"], [CORES], 1)]
    else:
        build(ROOT / "scripts" / "minimax-peer" / "Cargo.toml", TARGET / "peers")
        name, title, method = "solver", "Solving and counting", "`, medians"
        boards = ["8,8,4", "6,6,5", "7,6,5", "7,7,5", "8,8,6"]
        large = solving(boards, sorted({1, CORES}), 3)
        sections = [racing(), large, counting(["4,3,3", "4,4,3", "4,4,4"], 3)]
    origin = f"Made by `python3 scripts/bench_solver.py{method}, on {CORES} cores of {processor()}."
    page = "\n\n".join([f"# {title}", origin, *sections]) + "\n"
    (ROOT / "results" / f"{name}.md").write_text(page)
    print(page, end="")


if __name__ == "__main__":
    main()
