#!/usr/bin/env python3
"""Times the audits of Python bots, and rewrites results/audits.md."""

import functools
import statistics

from benchkit import ROOT, build, rounds_of, run, table, write_page

METHOD = """\
The bot is [`scripts/textbook_bot.py`](../scripts/textbook_bot.py), a minimax in Python. Each time
is the median of three runs of the whole command. `--ask once` asks about each position once, and so
is the least that an audit can cost; the two commands run in turn."""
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


build()
header = "Bot | Command | Questions | Time | With `--ask once` | Ratio"
write_page("audits", "What a proof costs", [METHOD, table(header, [row(*case) for case in CASES])])
