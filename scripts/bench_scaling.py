#!/usr/bin/env python3
"""Measures how time and memory grow with a job's size, and rewrites results/scaling.md."""

import json
import os
import resource
import shlex
import statistics
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from benchkit import TTTBENCH, build, output, peak_mebibytes, table, write_page

FACTOR = 10
REPEATS = 3
# Beyond this many times the growth that a job needs, noise and caches are no explanation.
TOLERANCE = 2
NEEDS = {"constant": 1, "linear": FACTOR, "quadratic": FACTOR**2}

METHOD = f"""\
Each job runs at a base size and at {FACTOR} times that, on one thread. A figure is the median of
{REPEATS} whole processes, so it includes starting up. CPU time includes a bot's. *Needs* is the
growth that the job itself calls for: a tournament has a pairing for each two players, and `judge`
reports on every game."""


@dataclass
class Job:
    name: str
    base: int
    # The command for a size, after writing any file that it reads.
    command: Callable[[int], str]
    time_needs: str
    memory_needs: str


def tttbench(command: str) -> str:
    return output(*shlex.split(command))


def file_of(lines: list[str]) -> str:
    Path("input").write_text("\n".join(lines) + "\n")
    return "input"


def players(count: int, *names: str) -> str:
    return file_of([names[place % len(names)] for place in range(count)])


def record(games: int, players: str = "ai6 ai2") -> str:
    tttbench(f"match {players} -n {games // 2} --seed 1 --record record --overwrite")
    return "record"


def openings(count: int, game: str, plies: int) -> str:
    """The starts of random games."""
    games = Path(record(count, f"random random --game {game}")).read_text().splitlines()[1:]
    return file_of([" ".join(json.loads(line)["moves"].split()[:plies]) for line in games])


def checks(count: int) -> str:
    return file_of(["[[check]]\nplayer = 'ai14'\nagainst = 'ai2'\nmin_score = 0.5"] * count)


def rounds(name: str, base: int, arguments: str) -> Job:
    command = f"match {arguments} --seed 1 -n"
    return Job(f"Rounds, {name}", base, lambda n: f"{command} {n}", "linear", "constant")


JOBS = [
    rounds("3x3, compiled", 10_000_000, "ai14 ai2"),
    rounds("3x3, asking each move", 10_000, "ai14 ai2 --board bits"),
    rounds("3x3, a bot", 1_000, shlex.quote(f"cmd:{shlex.quote(str(TTTBENCH))} bot ai6") + " ai2"),
    rounds("Reversi", 1_000, "greedy random --game reversi"),
    rounds("DOMEMO", 1_000, "possible possible possible --game domemo"),
    Job(
        "Players, 10,000 rounds",
        5,
        lambda n: f"tournament --seed 1 --players {players(n, 'ai2', 'ai6', 'ai14')}",
        "quadratic",
        "quadratic",
    ),
    Job(
        "Players, 10 rounds",
        25,
        lambda n: f"tournament --seed 1 -n 10 --players {players(n, 'ai2', 'ai6')}",
        "quadratic",
        "quadratic",
    ),
    Job(
        "Openings, a round of Reversi each",
        2_000,
        lambda n: (
            f"match greedy random --game reversi --seed 1 -n {n}"
            f" --openings {openings(n, 'reversi', 8)}"
        ),
        "linear",
        "linear",
    ),
    Job(
        "Openings, exact odds on 4x4",
        200,
        lambda n: f"match ai1 ai1 --game mnk:4 --exact --openings {openings(n, 'mnk:4', 6)}",
        "linear",
        "linear",
    ),
    Job(
        "Games of a record, written",
        100_000,
        lambda n: f"match ai6 ai2 -n {n // 2} --seed 1 --record record --overwrite",
        "linear",
        "constant",
    ),
    Job(
        "Games of a record, resumed",
        100_000,
        lambda n: f"match ai6 ai2 --resume --record {record(n)}",
        "linear",
        "constant",
    ),
    Job(
        "Games of a record, judged",
        20_000,
        lambda n: f"judge --file {record(n)}",
        "linear",
        "linear",
    ),
    Job("Checks of a file", 50, lambda n: f"check {checks(n)}", "linear", "linear"),
]


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def cost(command: str) -> tuple[float, float]:
    """CPU seconds and peak MiB."""
    seconds, mebibytes = [], []
    for _ in range(REPEATS):
        before = cpu_seconds()
        mebibytes.append(peak_mebibytes(*shlex.split(command), "-j", "1"))
        seconds.append(cpu_seconds() - before)
    return statistics.median(seconds), statistics.median(mebibytes)


def measure(job: Job) -> tuple[list[str], bool]:
    """The job's row, and whether it grows faster than it needs to."""
    costs = [cost(job.command(size)) for size in (job.base, job.base * FACTOR)]
    row, is_wasteful = [job.name, f"{job.base:,}"], False
    for (base, large), needs, digits in zip(
        zip(*costs), (job.time_needs, job.memory_needs), (3, 1)
    ):
        row += [f"{base:.{digits}f}", f"{large:.{digits}f}", f"×{large / base:.1f}", needs]
        is_wasteful |= large / base > NEEDS[needs] * TOLERANCE
    return row, is_wasteful


build()
with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    measured = [measure(job) for job in JOBS]
header = f"Job | Base size | CPU s | At ×{FACTOR} | Growth | Needs"
header += f" | Peak MiB | At ×{FACTOR} | Growth | Needs"
wasteful = "; ".join(row[0] for row, is_wasteful in measured if is_wasteful) or "none"
verdict = f"Jobs that grow over {TOLERANCE} times as much as they need: {wasteful}."
rows = [row for row, _ in measured]
write_page("scaling", "Growth with size", [METHOD, table(header, rows), verdict])
