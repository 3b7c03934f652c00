#!/usr/bin/env python3
"""Times a command of each kind beside an earlier binary, and rewrites results/release.md.

python3 scripts/bench_release.py EARLIER
"""

import functools
import os
import resource
import shlex
import subprocess
import sys
import tempfile

from benchkit import ROOT, TTTBENCH, build, rounds_of, table, write_page

METHOD = """\
Each command runs with `-j 1`, five times in turn with the earlier binary. A time is the least
processor time of those runs, with that of any bots."""
RECORD = "match ai6 ai2 -n 100000 --seed 1 --record games.jsonl --overwrite"
COMMANDS = [
    "match ai2 ai14 -n 50000000 --seed 1",
    RECORD,
    "judge --file games.jsonl",
    "match random random -n 1000000 --seed 1 --game connect4",
    "match random random -n 100000 --seed 1 --game reversi",
    "match random random -n 30000 --seed 1 --game gomoku",
    "match safe block -n 200000 --seed 1 --game connect4",
    "match alphabeta:depth=6 random -n 400 --seed 1 --game connect4",
    "match alphabeta:depth=4 random -n 30 --seed 1 --game reversi",
    "match alphabeta:depth=3 random -n 6 --seed 1 --game gomoku",
    "match mcts random -n 50 --seed 1 --game connect4",
    "match mcts random -n 3 --seed 1 --game reversi",
    "match expert random -n 20 --seed 1 --game reversi",
    "match expert random -n 2 --seed 1 --game gomoku",
    "match bayes possible possible -n 1000 --seed 1 --game domemo",
    "match random random random -n 100000 --seed 1 --game domemo",
    "match 'cmd:python3 examples/bot.py' ai2 -n 1000 --seed 1",
    "match cs50:examples/tictactoe.py ai2 -n 1000 --seed 1",
    "tournament --exact",
    "tree --stats --game mnk:4,4,3",
    "perft 11 --game reversi",
    "solve --game mnk:7,7,5",
    "solve --game connect4 --moves 44443",
    "solve --game reversi:6 --moves 'b3 b2 c2 d2 e3 e4 e5 d5 c5 b4'",
    "match expert:level=3 expert:level=4 -n 5 --random-openings 2 --seed 1 --game connect4 "
    "--record four.jsonl --overwrite",
    "review --file four.jsonl",
    "audit ai6 --game mnk:4,3,3",
    "audit safe --game connect4",
    "explore --game mnk:4,3,3 -o page.html",
]


def seconds(binary: str, command: str) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    words = [binary, *shlex.split(command), "-j", "1", "--quiet"]
    subprocess.run(words, stdout=subprocess.DEVNULL, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def row(earlier: str, command: str) -> list[str]:
    measures = [functools.partial(seconds, it, command) for it in (str(TTTBENCH), earlier)]
    now, before = map(min, zip(*rounds_of(5, measures)))
    return [f"`{command}`", f"{now:.3f} s", f"{before:.3f} s", f"{now / before:.2f}"]


build()
earlier = os.path.abspath(sys.argv[1])
with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    os.symlink(ROOT / "examples", "examples")
    rows = [row(earlier, command) for command in COMMANDS]
    os.chdir(ROOT)
page = [METHOD, table("Command | Now | Earlier | Ratio", rows)]
write_page("release", "Beside the last release", page, arguments="EARLIER")
