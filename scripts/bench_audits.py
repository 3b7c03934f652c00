#!/usr/bin/env python3
"""Times the audits of Python bots, and rewrites results/audits.md.

An argument names an earlier tttbench binary, which is then timed beside this one.
"""

import functools
import statistics
import subprocess
import sys
import time

from benchkit import ROOT, TTTBENCH, build, medians, rounds_of, run, table, write_page

METHOD = """\
The bot is [`scripts/textbook_bot.py`](../scripts/textbook_bot.py), a minimax in Python. Each time
is the median of three runs of the whole command. `--ask once` asks about each position once, and so
is the least that an audit can cost; the two commands run in turn."""
CORES = """\
The player is the `cs50` file [`scripts/textbook.py`](../scripts/textbook.py), a minimax without
pruning or a cache. Each time is the median of three runs of the whole command, made in turn."""
CASES = [
    ("With a cache; one best move", "cached first", "--require never-loses"),
    ("With a cache; every best move", "cached", "--require never-loses"),
    ("With a cache; every best move", "cached", ""),
    ("No cache; one best move", "first", "--require never-loses"),
    ("No cache; one best move", "first", ""),
    ("No cache; every best move", "", ""),
]


def row(name: str, arguments: str, options: str) -> list[str]:
    bot = f"cmd:python3 '{ROOT}/scripts/textbook_bot.py' {arguments}"
    questions = {}

    def seconds(*ask: str) -> float:
        audit = run("audit", bot, "--move-time", "1m", *options.split(), *ask)
        assert audit.result["evidence"] == ("trusted" if ask else "every-history")
        questions[ask] = audit.result["questions"]
        return audit.seconds

    times = rounds_of(3, [seconds, functools.partial(seconds, "--ask", "once")])
    proof, once = (statistics.median(column) for column in zip(*times))
    figures = [f"{questions[()]:,}", f"{proof:.1f} s", f"{once:.1f} s", f"{proof / once:.1f}"]
    return [name, f"`{f'audit {options}'.strip()}`", *figures]


def cores_row(options: str, earlier: list[str]) -> list[str]:
    def seconds(binary: str, threads: int) -> float:
        player = f"cs50:{ROOT}/scripts/textbook.py"
        command = [binary, "audit", player, *options.split(), "--quiet", "-j", str(threads)]
        began = time.perf_counter()
        assert subprocess.check_output(command, text=True).count("never loses") >= 2
        return time.perf_counter() - began

    runs = [(str(TTTBENCH), 1), (str(TTTBENCH), 2), *((binary, 2) for binary in earlier)]
    one, two, *before = medians(3, [functools.partial(seconds, *it) for it in runs])
    figures = [f"{one:.1f} s", f"{two:.1f} s", f"{one / two:.2f}"]
    figures += [cell for old in before for cell in (f"{old:.1f} s", f"{two / old:.2f}")]
    return [f"`{f'audit {options}'.strip()}`", *figures]


build()
earlier = sys.argv[1:2]
header = "Bot | Command | Questions | Time | With `--ask once` | Ratio"
proofs = table(header, [row(*case) for case in CASES])
header = "Command | `-j 1` | `-j 2` | Speed-up" + " | Earlier, `-j 2` | Share of that" * len(
    earlier
)
cores = table(header, [cores_row(options, earlier) for options in ("", "--require never-loses")])
sections = [METHOD, proofs, "## On two cores", CORES, cores]
write_page("audits", "What a proof costs", sections, arguments="EARLIER" * len(earlier))
