#!/usr/bin/env python3
"""Times DOMEMO beside plain Python, measures its players, and rewrites results/domemo.md."""

import subprocess
import sys
import time

from benchkit import ROOT, build, medians, run, table, write_page

SEATS = 5
ROUNDS_FOR_STRENGTH = 40_000


def match(player: str, others: str, rounds: int) -> list[str]:
    players = [player, *[others] * (SEATS - 1)]
    return ["match", "--game", "domemo", *players, "-n", str(rounds), "--seed", "1"]


def speed(player: str, rounds: int, python_games: int) -> list[str]:
    def ours() -> float:
        return rounds * SEATS / run(*match(player, "random", rounds), "-j", "1").seconds

    def python() -> float:
        script = ROOT / "scripts" / "domemo_baseline.py"
        began = time.perf_counter()
        subprocess.check_output([sys.executable, script, player, str(python_games)])
        return python_games / (time.perf_counter() - began)

    own, baseline = medians(3, [ours, python])
    return [f"`{player}`", f"{own:,.0f}", f"{baseline:,.0f}", f"{own / baseline:,.0f}"]


def speeds() -> str:
    rows = [speed("random", 300_000, 10_000), speed("bayes", 10_000, 300)]
    return (
        "## Speed\n\n"
        "Games a second on one thread, for one player among four `random` ones: medians of three\n"
        "runs in turn, timing whole processes. The baseline is\n"
        "[`scripts/domemo_baseline.py`](../scripts/domemo_baseline.py), "
        f"on Python {sys.version_info.major}.{sys.version_info.minor}.\n\n"
        + table("Player | tttbench | Python | Times as fast", rows)
    )


def share_of_wins(player: str, others: str) -> str:
    standing = run(*match(player, others, ROUNDS_FOR_STRENGTH)).result["standings"][0]
    low, high = standing["win_interval"]
    return f"{standing['win_ratio']:.1%} ({low:.1%} to {high:.1%})"


def strengths() -> str:
    rows = [
        [f"`{player}`", share_of_wins(player, "random"), share_of_wins(player, "possible")]
        for player in ["commonest", "possible", "likeliest", "bayes"]
    ]
    equals = run(*match("commonest", "commonest", ROUNDS_FOR_STRENGTH)).result
    by_seat = ", ".join(f"{wins / equals['games']:.1%}" for wins in equals["wins_by_seat"])
    return (
        "## Strength\n\n"
        f"The share of {equals['games']:,} games won by one player among four others, "
        "with its 95% interval.\n\n"
        + table("Player | Among `random` | Among `possible`", rows)
        + f"\n\nAmong five `commonest` players the seats win {by_seat}."
    )


build()
write_page("domemo", "DOMEMO", [speeds(), strengths()])
