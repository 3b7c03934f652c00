#!/usr/bin/env python3
"""Computes the 3x3 ladder's exact results, and rewrites results/ladder.md."""

from __future__ import annotations

import math
import sys

from benchkit import build, output, run, table, write_page

PLAYERS = [f"ai{rung}" for rung in range(1, 15)] + ["perfect", "trapper"]
SIDES = ("first", "second")
ROUNDS = 10**8


def cross_table() -> str:
    report = output("tournament", "--exact", "--format", "markdown")
    return report[: report.index("### Odds of each pairing")].rstrip()


def strengths() -> str:
    rows = []
    for player in PLAYERS:
        odds = run("match", player, "ai2", "--exact").result["fraction"]
        audit = run("audit", player).result
        against_random = [f"{odds[side]['win']}, {odds[side]['lose']}" for side in SIDES]
        worst = ", ".join(audit[side]["worst_loss"] for side in SIDES)
        rows.append([player, *against_random, f"{audit['optimal']:,}", worst])
    header = "Player | Win, lose as o | Win, lose as x | Optimal positions | Worst loss as o, as x"
    return f"## Against ai2, and against any opponent\n\n{table(header, rows)}"


def deviations(player: str) -> list[float]:
    """How many standard errors each sampled share is from the exact one."""
    exact = run("match", player, "ai2", "--exact").result["ratio"]
    sampled = run("match", player, "ai2", "-n", str(ROUNDS), "--seed", "1").result["ratio"]
    shares = [(exact[side][end], sampled[side][end]) for side in SIDES for end in ("win", "lose")]
    if any(true == 0 < found for true, found in shares):
        sys.exit(f"{player} played a game that it cannot play")
    return [
        (found - true) / math.sqrt(true * (1 - true) / ROUNDS) for true, found in shares if true
    ]


def fairness() -> str:
    errors = [error for player in PLAYERS for error in deviations(player)]
    largest = max(map(abs, errors))
    if largest > 4.5:
        sys.exit(f"a sampled share is {largest:.1f} standard errors from the exact one")
    spread = math.sqrt(sum(error**2 for error in errors) / len(errors))
    return (
        "## Played games agree\n\n"
        f"Each player above also played {ROUNDS:,} rounds against ai2, with seed 1. In standard\n"
        f"errors, the {len(errors)} shares that are not 0 differ from the exact ones by\n"
        f"{spread:.2f} (root mean square), and by at most {largest:.2f}."
    )


def main() -> None:
    build()
    write_page(
        "ladder", "The ladder, exactly", [cross_table(), strengths(), fairness()], timed=False
    )


if __name__ == "__main__":
    main()
