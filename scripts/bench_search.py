#!/usr/bin/env python3
"""Times the boards and the searches, and rewrites results/search-speed.md."""

from __future__ import annotations

from benchkit import build, output, run, table, write_page


def boards(game: str) -> str:
    return output("bench", "--game", game, "--time", "200ms", "--format", "markdown").rstrip()


def clocks() -> str:
    rows = []
    for name in ["deepening", "montecarlo", "mcts"]:
        arguments = f"match {name}:ms=20 ai6 --game mnk:15,15,5 -n 3 --seed 1 -j 1 --timing"
        timing = run(*arguments.split()).result["timing"][0]
        rows.append([name, *(f"{timing[field]:.1f}" for field in ("median_ms", "longest_ms"))])
    return (
        "## Keeping to a clock\n\n"
        "`tttbench match PLAYER:ms=20 ai6 --game mnk:15,15,5 -n 3 --seed 1 -j 1 --timing`\n\n"
        + table("Player | Median move, ms | Longest move, ms", rows)
    )


def main() -> None:
    build()
    sections = [boards("ttt"), boards("mnk:15,15,5"), clocks()]
    write_page("search-speed", "The speed of boards and searches", sections)


if __name__ == "__main__":
    main()
