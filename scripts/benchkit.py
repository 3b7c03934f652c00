"""What the benchmark scripts share: building, timing, peers' environments and result pages."""

from __future__ import annotations

import json
import os
import platform
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target"))
# A binary that the environment names is used as it is.
TTTBENCH = Path(os.environ.get("TTTBENCH", TARGET / "release" / "tttbench"))
CORES = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


@dataclass
class Run:
    result: dict[str, Any]
    seconds: float


def build(*options: str, crate: Path = ROOT, target: Path = TARGET) -> None:
    if "TTTBENCH" in os.environ and crate == ROOT and not options:
        return
    places = ["--manifest-path", str(crate / "Cargo.toml"), "--target-dir", str(target)]
    subprocess.check_call(["cargo", "build", "--release", "--locked", "--quiet", *places, *options])


def output(*arguments: str, vectors: str = "", timeout: float | None = None) -> str:
    """What tttbench prints."""
    environment = {**os.environ, "TTTBENCH_VECTORS": vectors}
    command = [str(TTTBENCH), *arguments, "--quiet"]
    return subprocess.check_output(command, env=environment, text=True, timeout=timeout)


def run(*arguments: str, vectors: str = "", timeout: float | None = None) -> Run:
    """Runs tttbench once, timing the whole process."""
    began = time.perf_counter()
    text = output(*arguments, "--format", "json", vectors=vectors, timeout=timeout)
    seconds = time.perf_counter() - began
    return Run(json.loads(text), seconds)


def peak_mebibytes(*arguments: str) -> float:
    """Needs GNU time. Python's own figure for a child includes Python's memory."""
    command = ["time", "--format", "%M", str(TTTBENCH), *arguments, "--quiet"]
    timed = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True)
    return int(timed.stderr.split()[-1]) / 1024


def rounds_of(repeats: int, measures: Sequence[Callable[[], float]]) -> list[list[float]]:
    """Takes the measures in turn, so that a busy spell of the machine slows them all."""
    return [[measure() for measure in measures] for _ in range(repeats)]


def medians(repeats: int, measures: Sequence[Callable[[], float]]) -> list[float]:
    return [statistics.median(column) for column in zip(*rounds_of(repeats, measures))]


def python_with(*requirements: str) -> Path:
    """The Python of an environment in the target folder that has these packages."""
    environment = TARGET / "peers" / "python"
    python = environment / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not python.exists():
        subprocess.run([sys.executable, "-m", "venv", environment], check=True)
    subprocess.run([python, "-m", "pip", "install", "--quiet", *requirements], check=True)
    return python


def table(header: str, rows: Sequence[Sequence[str]]) -> str:
    columns = header.split(" | ")
    lines = [columns, ["---"] * len(columns), *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def cpu_info(field: str) -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    return next((line.split(":")[1].strip() for line in lines if line.startswith(field)), "")


def machine() -> str:
    return f"{CORES} core{'s' * (CORES > 1)} of {cpu_info('model name') or platform.processor()}"


def write_page(
    name: str, title: str, sections: Sequence[str], *, timed: bool = True, arguments: str = ""
) -> None:
    """Rewrites a page of `results`, saying which command made it. `arguments` stands for paths."""
    shown = arguments.split() or sys.argv[1:]
    command = " ".join(["python3", f"scripts/{Path(sys.argv[0]).name}", *shown])
    origin = f"Made by `{command}`{f', on {machine()}' if timed else ''}."
    page = "\n\n".join([f"# {title}", origin, *sections]) + "\n"
    (ROOT / "results").mkdir(exist_ok=True)
    (ROOT / "results" / f"{name}.md").write_text(page)
    print(page, end="")
