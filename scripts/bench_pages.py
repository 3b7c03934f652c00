#!/usr/bin/env python3
"""Measures the 3x3 explorer's size and speed, and rewrites results/pages.md."""

import json
import os
import statistics
import subprocess
import time

from benchkit import ROOT, TTTBENCH, build, medians, output, table, write_page

METHOD = """\
The page is `tttbench explore`: all of 3x3, with the whole ladder. Writing is the median of five
whole processes. A click is timed in headless Chromium, through the opponent's answer and the new
layout, without painting."""


def seconds_to_write() -> float:
    began = time.perf_counter()
    output("explore")
    return time.perf_counter() - began


def click_milliseconds() -> list[float]:
    script = "set -e; source .ci/tools.sh; need_browser; node scripts/time_clicks.mjs"
    environment = {**os.environ, "TTTBENCH": str(TTTBENCH)}
    printed = subprocess.check_output(["bash", "-c", script], cwd=ROOT, env=environment)
    return [float(click) for click in json.loads(printed.splitlines()[-1])]


build()
[seconds], clicks = medians(5, [seconds_to_write]), click_milliseconds()
rows = [
    ["Size", f"{len(output('explore').encode()) / 1000:.0f} kB"],
    ["Writing", f"{seconds * 1000:.0f} ms"],
    [f"A click, median of {len(clicks)}", f"{statistics.median(clicks):.1f} ms"],
    ["The slowest click", f"{max(clicks):.1f} ms"],
]
write_page("pages", "The explorer page", [METHOD, table("Measure | Figure", rows)])
