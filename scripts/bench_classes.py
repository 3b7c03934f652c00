#!/usr/bin/env python3
"""Times audits of whole classes, and rewrites results/classes.md.

It needs GNU time, and takes under two minutes. Give the last release's binary to time that too.
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from benchkit import CORES, ROOT, TTTBENCH, build, table, write_page

METHOD = f"""\
Each class is copies of one file, audited on 3x3 with `--reports` and `-o class.csv`, once, on
{CORES} cores. The textbook minimax is [`textbook.py`](../scripts/textbook.py), which has no
pruning and no table. The quick one plays the first free square. Processor time is that of all
processes, and memory is the peak of the largest."""
QUICK = """\
def minimax(board):
    return next((i, j) for i in range(3) for j in range(3) if board[i][j] is None)
"""


def grade(name: str, source: str, size: int, binary: Path = TTTBENCH) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        for student in range(size):
            Path(folder, f"{student}.py").write_text(source)
        timer = [shutil.which("time") or "time", "--format=%e %U %S %M"]
        audit = [str(binary), "audit", "cs50:*.py", "--reports=pages", "-o", "class.csv", "-q"]
        done = subprocess.run(timer + audit, cwd=folder, capture_output=True, check=True)
    seconds, user, system, peak = map(float, done.stderr.split()[-4:])
    each = (user + system) / size
    return [name, str(size), f"{seconds:.1f} s", f"{each:.2f} s", f"{peak / 1024:.0f} MiB"]


build()
rows = [grade("Textbook minimax", (ROOT / "scripts" / "textbook.py").read_text(), 4)]
rows += [grade("Quick", QUICK, size) for size in (10, 40)]
rows += [grade("Quick, in the last release", QUICK, 10, Path(it).resolve()) for it in sys.argv[1:2]]
figures = table("Submission | Class | Time | Processor time for each | Memory", rows)
write_page("classes", "Audits of a class", [METHOD, figures], arguments="RELEASE" * len(rows[3:]))
