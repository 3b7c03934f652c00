#!/usr/bin/env python3
"""Times audits of Gomoku: results/gomoku.md.

With Gomocup engines it plays and audits those instead, for results/gomoku-engines.md. Each is given
as LABEL=COMMAND, and its settings as --set LABEL.KEY=VALUE.
"""

from __future__ import annotations

import argparse
import shlex
import statistics
import sys
from typing import Any

from benchkit import ROOT, TTTBENCH, build, run, table, write_page

GAME = "--game=gomoku:20"
BUILT_IN = ["expert", "ai6"]
REPEATS = 3
RANKING = """\
The score and the rating are those of a round robin of {games} games for each pair, after two random
stones. The accuracies are those of `tttbench audit PLAYER --game gomoku:20 --sample 600`, on [the
tactical suite](../docs/reference/audits.md#tactics-in-gomoku). With 300 positions, a task's 95%
interval reaches up to 6 points each way."""
TIMES = f"""\
`tttbench audit PLAYER --game GAME` as a whole process, on every core. Each figure is the median of
{REPEATS} runs. In brackets is the time without the search for a loss, with `--questions 0`. Over
`pbrain`, most of the time is [the wait after each move](../docs/reference/bots.md#pbrain)."""


def audit_cells(player: str, settings: list[str]) -> list[str]:
    own = [f"--set={it}" for it in settings if it.partition(".")[0] == player.partition("=")[0]]
    audit = run("audit", player, GAME, "--sample=600", "--questions=0", "--allow-forfeits", *own)
    tactics, cells = audit.result["sample"]["tactics"], []
    for task in ("defence", "attack"):
        by_length = ", ".join(f"{100 * it['estimate']:.0f}" for it in tactics[f"{task}_by_length"])
        cells.append(f"{tactics[task]['estimate']:.1%} ({by_length})")
    return [f"{audit.result['accuracy']['estimate']:.1%}", *cells, str(forfeits(audit.result))]


def forfeits(result: dict[str, Any], player: str | None = None) -> int:
    counts = result.get("forfeits", [])
    return sum(it["count"] for it in counts if player in (None, it["player"]))


def ranking(engines: list[str], settings: list[str], rounds: int) -> str:
    players = {it: it for it in BUILT_IN}
    for label, _, command in (it.partition("=") for it in engines):
        players[label] = f"{label}=pbrain:{command}"
    options = [GAME, "--random-openings=2", f"--rounds={rounds}", "--seed=1", "--allow-forfeits"]
    sets = [f"--set={it}" for it in settings]
    played = run("tournament", *players.values(), *options, *sets).result
    rows = [
        [f"`{it['player']}`", f"{it['score']:.1%}", f"{it['elo']:+.0f}"]
        + [str(forfeits(played, it["player"])), *audit_cells(players[it["player"]], settings)]
        for it in played["standings"]
    ]
    header = (
        "Player | Score | Elo | Forfeits | Accuracy | Defence (by length) | Attack (by length)"
        " | Forfeits in the audit"
    )
    return table(header, rows)


def audit_times() -> str:
    ours = f"{shlex.quote(str(TTTBENCH))} bot expert:level=6"
    players = {
        "`examples/bot.py`": "cmd:" + shlex.join([sys.executable, str(ROOT / "examples/bot.py")]),
        "`expert:level=6` as a `pbrain:` engine": f"pbrain:{ours} --protocol pbrain",
    }

    def seconds(*arguments: str) -> float:
        return statistics.median(run("audit", *arguments).seconds for _ in range(REPEATS))

    def times(*audit: str) -> str:
        return f"{seconds(*audit):.1f} s ({seconds(*audit, '--questions=0'):.1f} s)"

    games = ["--game=gomoku", GAME]
    rows = [[name, *(times(it, game) for game in games)] for name, it in players.items()]
    return table("Player | 15x15 | 20x20", rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engines", nargs="*", metavar="LABEL=COMMAND")
    parser.add_argument("--set", action="append", default=[], metavar="LABEL.KEY=VALUE")
    parser.add_argument("--rounds", type=int, default=20, help="of two games, for each pair")
    options = parser.parse_args()
    build()
    if not options.engines:
        return write_page("gomoku", "The time of a Gomoku audit", [TIMES, audit_times()])
    rows = ranking(options.engines, options.set, options.rounds)
    sections = [RANKING.format(games=2 * options.rounds), rows]
    labels = [it.partition("=")[0] + "=COMMAND" for it in options.engines]
    shown = [*labels, *(f"--set={it}" for it in options.set), f"--rounds={options.rounds}"]
    write_page(
        "gomoku-engines", "Tactics and matches on 20x20", sections, arguments=" ".join(shown)
    )


if __name__ == "__main__":
    main()
