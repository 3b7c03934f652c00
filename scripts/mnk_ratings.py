#!/usr/bin/env python3
"""Rates the ladder on 7,7,4 and 15,15,5, and rewrites results/mnk-ratings.md. Takes minutes."""

from __future__ import annotations

from typing import Any

from benchkit import build, run, table, write_page

SHALLOW, DEEP = "alphabeta:depth=2", "alphabeta:depth=4"
DUELS = [(SHALLOW, "ai6"), (DEEP, "ai6"), (DEEP, SHALLOW)]


def duel_row(matches: list[dict[str, Any]], player: str, opponent: str) -> list[str]:
    """The schedule names the lower rung first, so its losses are the player's wins."""
    match = next(match for match in matches if match["players"] == [opponent, player])
    total = match["count"]["total"]
    low, high = (1 - bound for bound in reversed(match["score_interval"]))
    counts = f"{total['lose']}, {total['win']}, {total['draw']}"
    return [player, opponent, counts, f"{1 - match['score']:.1%}", f"{low:.1%} to {high:.1%}"]


def tournament(board: str, rounds: int, opening_plies: int) -> str:
    command = f"tournament --game mnk:{board} -n {rounds} --seed 1"
    command += f" --random-openings {opening_plies}" if opening_plies else ""
    result = run(*command.split()).result
    ratings = [
        [entry["player"], f"{entry['elo']:.0f}", f"{entry['low']:.0f} to {entry['high']:.0f}"]
        for entry in result["standings"]
    ]
    duels = [duel_row(result["matches"], *duel) for duel in DUELS]
    start = f"{opening_plies} random moves" if opening_plies else "the empty board"
    return (
        f"## {board}, from {start}\n\n`tttbench {command}`\n\n"
        f"{table('Player | Elo | 95% interval', ratings)}\n\n"
        f"{table('Player | Against | Won, lost, drawn | Score | 95% interval', duels)}"
    )


def main() -> None:
    build()
    caution = (
        "Ratings are relative to ai2, the random player. From the empty board two searching\n"
        "players repeat a few games and their mirror images, so random openings say more."
    )
    runs = [("7,7,4", 100, 2), ("7,7,4", 100, 0), ("15,15,5", 100, 2)]
    sections = [caution, *(tournament(*settings) for settings in runs)]
    write_page("mnk-ratings", "The ladder on larger boards", sections, timed=False)


if __name__ == "__main__":
    main()
