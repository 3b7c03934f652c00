#!/usr/bin/env python3
"""Installs the Python package beside OpenSpiel, times both, and rewrites results/python.md.

If TTTBENCH_PYTHON names a Python that has both already, that one is used.
"""

import json
import os
import subprocess
import tempfile
from functools import partial
from pathlib import Path
from time import perf_counter

from benchkit import ROOT, TTTBENCH, build, medians, python_with, table, write_page

METHOD = """\
Medians of three runs in turn, from [one script](../scripts/peers/python_functions.py) that has
NumPy loaded. The trivial function plays its first legal move, and matches are against `random`.
The network has layers of 84, 64 and 7 units, and plays Connect Four.

The audits are exact, on 3x3. OpenSpiel's `BestResponsePolicy` is run for both sides, and visits
every history that the function allows: few, if it has no ties. An audit asks about every position.
These functions are [self-contained](../docs/methods/claims.md#state-in-python), so it asks about
each only once more."""
LOOKING_AHEAD = """\
## A file that looks ahead

A `py:` file searches with `position.play`, and plays against `random`. Alpha-beta counts the marks
on the board at its last ply. Each time is the mean for a move, without the start of the process,
and the median of three runs in turn. The ratios are to the file with `import tttbench`."""
SEARCH = """
import random

def worth(at, plies, low=-99, high=99):
    if at.result is not None:
        return 0 if at.result == "draw" else 99 if at.result == at.you else -99
    if plies == 0:
        return "".join(at.board).count(at.you)
    for move in at.legal:
        low = max(low, -worth(at.play(move), plies - 1, -high, -low))
        if low >= high:
            break
    return low

def alphabeta(at, plies):
    return min(at.legal, key=lambda move: worth(at.play(move), plies - 1))

def safe(at):
    def can_win(at):
        return any(at.play(move).result == at.you for move in at.legal)
    return min(at.legal, key=lambda move: can_win(at.play(move)))

def playouts(at, games):
    def end(at):
        while at.result is None:
            at = at.play(random.choice(at.legal))
        return at.result
    return max(at.legal, key=lambda move: sum(end(at.play(move)) == at.you for _ in range(games)))
"""
# What the file does, its function, the game and the rounds.
SEARCHES = [
    ("Alpha-beta to the end", "alphabeta(plies=9)", "ttt", 5),
    ("Alpha-beta, 5 plies", "alphabeta(plies=5)", "connect4", 5),
    ("Every reply to every move", "safe", "gomoku", 1),
    ("Random games", "playouts(games=3)", "connect4", 10),
]
RESPONSE = "OpenSpiel's best response"
ROWS = [
    ("A round with the trivial function", "function", "The same as a `cmd:` bot, `-j 1`", "bot"),
    ("The same", "function", "That bot on every core", "bots"),
    ("A round with `random.choice`", "drawing", "That bot, `-j 1`", "bot"),
    ("A round with `tb.batch`", "batched", "The same network with `size=1`", "unbatched"),
    ("The audit of a function that likes all moves", "audit of ties", RESPONSE, "response to ties"),
    ("The audit of the trivial function", "audit", RESPONSE, "response"),
    ('The same with `require="never-loses"`', "gate", RESPONSE, "response"),
]


def time(seconds: float) -> str:
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs")
    return f"{seconds * scale:.3g} {unit}"


def per_move(command: list[str], first_line: str, function: str, game: str, rounds: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "search.py")).write_text(first_line + SEARCH)

        def play(function: str, game: str, rounds: int) -> tuple[float, int]:
            words = ["match", f"py:{file}:{function}", "random", f"--game={game}", f"-n{rounds}"]
            words += ["--seed=1", "-j1", "--timing", "--format=json", "--quiet"]
            began = perf_counter()
            result = json.loads(subprocess.check_output(command + words))
            return perf_counter() - began, result["timing"][0]["moves"]

        (start, _), (taken, moves) = play("safe", "ttt", 1), play(function, game, rounds)
    return (taken - start) / moves


python = os.environ.get("TTTBENCH_PYTHON") or python_with(str(ROOT), "open_spiel==2.0.2")
found = json.loads(subprocess.check_output([python, ROOT / "scripts/peers/python_functions.py"]))
rows = [
    [work, time(found[own]), beside, time(found[other]), f"{found[other] / found[own]:.1f}"]
    for work, own, beside, other in ROWS
]
rest = (
    f"`import tttbench` takes {time(found['import'])}.\n"
    f"A process that plays 10,000 games with a function peaks at {found['few']:.1f} MiB,\n"
    f"and one that plays a million at {found['many']:.1f} MiB."
)
build()
package = [str(python), "-m", "tttbench"]
searches = []
for name, function, game, rounds in SEARCHES:
    ways = [(package, "import tttbench"), (package, ""), ([str(TTTBENCH)], "")]
    importing, *others = medians(
        3, [partial(per_move, *way, function, game, rounds) for way in ways]
    )
    cells = [f"{time(it)} ({it / importing:.1f})" for it in others]
    searches.append([name, f"`{game}`", time(importing), *cells])
sections = [METHOD, table("Work | Time | Beside | Its time | Ratio", rows), rest, LOOKING_AHEAD]
header = "Search | Game | With the import | Without, installed by pip | Without, built by cargo"
write_page("python", "The Python package", [*sections, table(header, searches)])
