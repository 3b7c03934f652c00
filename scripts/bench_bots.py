#!/usr/bin/env python3
"""Times matches against bots beside a bare pipe, and rewrites results/bots.md."""

import subprocess

from benchkit import ROOT, write_page

METHOD = """\
Requests answered a second, as medians of five runs in turn, each with its process's startup.
The match is `tttbench match BOT ai2 -j 1`. The bare pipe sends the same requests, ready made, with
one blocking write and one blocking read each: no game, no deadline and no standard error.
The last column splits them over two such pipes, and so shows what this machine allows two threads.
The driver is [`benches/bots.rs`](../benches/bots.rs)."""

command = ["cargo", "bench", "--locked", "--quiet", "--bench", "bots"]
figures = subprocess.check_output(command, cwd=ROOT, text=True)
write_page("bots", "The cost of the bot protocol", [METHOD, figures.strip()])
