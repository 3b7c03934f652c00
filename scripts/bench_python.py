#!/usr/bin/env python3
"""Installs the Python package beside OpenSpiel, times both, and rewrites results/python.md."""

import json
import subprocess

from benchkit import ROOT, python_with, table, write_page

METHOD = """\
Medians of five runs in turn, from [one script](../scripts/peers/python_functions.py) that has
NumPy loaded. The trivial function plays its first legal move, and matches are against `random`.
The network has layers of 84, 64 and 7 units, and plays Connect Four.

The audits are exact, on 3x3. OpenSpiel's `BestResponsePolicy` is run for both sides, and visits
every history that the function allows: few, if it has no ties. An audit asks about every position,
and asks again to find random numbers and memory."""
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


python = python_with(str(ROOT), "open_spiel==2.0.2")
found = json.loads(subprocess.check_output([python, ROOT / "scripts/peers/python_functions.py"]))
rows = [
    [work, time(found[own]), beside, time(found[other]), f"{found[other] / found[own]:.1f}"]
    for work, own, beside, other in ROWS
]
rest = (
    f"`import tttbench` takes {time(found['import'])}.\n"
    f"A process that plays 10,000 games with a function peaks at {found['few']:.1f} MiB,\n"
    f"and one that plays ten million at {found['many']:.1f} MiB."
)
sections = [METHOD, table("Work | Time | Beside | Its time | Ratio", rows), rest]
write_page("python", "The Python package", sections)
