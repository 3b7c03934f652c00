#!/usr/bin/env python3
"""Measures Ultimate tic-tac-toe beside OpenSpiel: results/ultimate.md.

With CodinGame bots it plays those instead, for results/codingame.md. Each is given as
LABEL=COMMAND, and each of its matches as --match LABEL,PLAYER,ROUNDS. The bots think by the clock,
so every game needs an idle core.
"""

from __future__ import annotations

import argparse
import json
import os
import shlex
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

from benchkit import ROOT, TTTBENCH, build, medians, python_with, run, table, write_page

EXPERT = "expert:ms=100"
REPEATS = 5
RANDOM_GAMES = 2_000_000
PEER_GAMES = 50_000
PEER_SIMULATIONS = 50_000
SIMULATIONS = 1000
PEER_ROUNDS = 50
PEER = "ultimate_tic_tac_toe"
SPEED = """\
## Speed

On one core. Each figure is the median of five runs. A search is 1,000 simulations from the start,
with one random game each. tttbench's times are those of its whole process."""
PEER_MATCH = """\
## `expert` against OpenSpiel

The games are of `ultimate`, after two random moves. OpenSpiel's bot makes {count:,} simulations,
which a short match showed to take 100 ms a move. It makes as many again to choose a free board."""
BOT_MATCHES = """\
The bots play `ultimate:codingame` from the empty board, since they take no openings. They keep
their own time: a second for the first move, and about 100 ms for each later one. Games can then
repeat, so the table counts the different ones."""
HEADER = (
    "Player | Opponent | Wins (moving first) | Draws | Losses | Different games | Score"
    " | Median ms | Forfeits"
)
PEER_BOT = """\
import pyspiel
game = pyspiel.load_game("{name}")
evaluator = pyspiel.RandomRolloutEvaluator(1, 1)
bot = pyspiel.MCTSBot(game, evaluator, 2.0, {count}, 1000, True, 1, False)
"""


def match(game: str, rounds: int, *arguments: str) -> dict[str, Any]:
    """With the number of different games, as `different`."""
    with tempfile.TemporaryDirectory() as folder:
        record = Path(folder, "games.jsonl")
        options = [f"--game={game}", f"--rounds={rounds}", "--seed=1", f"--record={record}"]
        result = run("match", *arguments, *options).result
        games = map(json.loads, record.read_text().splitlines()[1:])
        return result | {"different": len({it["moves"] for it in games if "moves" in it})}


def peer_rate(python: Path, work: str, amount: int) -> float:
    command = [str(python), str(ROOT / "scripts/peers/with_openspiel.py"), work, PEER, str(amount)]
    seconds, done = subprocess.check_output(command, text=True).split()
    return float(done) / float(seconds)


def random_games() -> float:
    options = ["--game=ultimate", f"--rounds={RANDOM_GAMES // 2}", "--threads=1"]
    return RANDOM_GAMES / run("match", "random", "random", *options).seconds


def simulations() -> float:
    searches, board = 1000, ["." * 9] * 9
    request = json.dumps({"game": "ultimate", "board": board, "moves": [], "you": "o"}) + "\n"
    command = [str(TTTBENCH), "bot", f"mcts:playouts={SIMULATIONS}"]
    began = time.perf_counter()
    subprocess.run(command, input=request * searches, text=True, capture_output=True, check=True)
    return searches * SIMULATIONS / (time.perf_counter() - began)


def overhead() -> str:
    """An upper bound: the time of a move of a bot that does not think, pipes and all."""
    bot = f"codingame:{shlex.quote(str(TTTBENCH))} bot random --protocol codingame"
    result = match("ultimate:codingame", 200, bot, "random", "--timing", "--threads=1")
    return f"{median_ms(result)[0]:.3f} ms"


def median_ms(result: dict[str, Any]) -> list[float]:
    return [player["median_ms"] for player in result["timing"]]


def row(players: list[str], result: dict[str, Any]) -> list[str]:
    total = result["count"]["total"]
    games = [str(total[kind]) for kind in ("win", "draw", "lose")]
    score = (total["win"] + total["draw"] / 2) / sum(map(int, games))
    times = " and ".join(f"{it:.0f}" for it in median_ms(result))
    forfeits = str(sum(it["count"] for it in result.get("forfeits", [])))
    as_first = result["count"]["first"]["win"]
    cells = [f"{games[0]} ({as_first})", *games[1:], str(result["different"]), f"{score:.1%}"]
    return [*(f"`{it}`" for it in players), *cells, times, forfeits]


def against_openspiel(simulations: int, rounds: int) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "peer.py")
        path.write_text(PEER_BOT.format(name=PEER, count=simulations))
        options = ["--random-openings=2", "--timing"]
        return match("ultimate", rounds, EXPERT, f"openspiel:{path}:bot", *options)


def against_bot(bots: dict[str, str], pairing: str) -> list[str]:
    label, player, rounds = pairing.split(",")
    players = [player, f"{label}=codingame:{bots[label]}"]
    result = match("ultimate:codingame", int(rounds), *players, "--timing", "--allow-forfeits")
    return row([player, label], result)


def beside_openspiel() -> list[str]:
    python = python_with("open_spiel==2.0.2")
    os.environ["PATH"] = f"{python.parent}{os.pathsep}{os.environ['PATH']}"
    games, peer_games, searched, peer_searched = medians(
        REPEATS,
        [
            random_games,
            lambda: peer_rate(python, "random-games", PEER_GAMES),
            simulations,
            lambda: peer_rate(python, "mcts", PEER_SIMULATIONS),
        ],
    )
    rates = [("Random games", games, peer_games), ("Simulations", searched, peer_searched)]
    speeds = [[work, f"{a:,.0f}", f"{b:,.0f}", f"{a / b:.1f}"] for work, a, b in rates]
    # Simulations get shorter as a game goes on, so their rate at the start is too low.
    guess = round(peer_searched / 10)
    count = round(guess * 100 / median_ms(against_openspiel(guess, 2))[1])
    return [
        SPEED,
        table("A second | tttbench | OpenSpiel | Ratio", speeds),
        f"The median move of a `codingame:` bot that does not think takes {overhead()}.",
        PEER_MATCH.format(count=count),
        table(HEADER, [row([EXPERT, "MCTSBot"], against_openspiel(count, PEER_ROUNDS))]),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bots", nargs="*", metavar="LABEL=COMMAND")
    parser.add_argument("--match", action="append", default=[], metavar="LABEL,PLAYER,ROUNDS")
    options = parser.parse_args()
    build()
    if not options.bots:
        return write_page("ultimate", "Ultimate tic-tac-toe", beside_openspiel())
    bots = dict(bot.split("=", 1) for bot in options.bots)
    rows = [against_bot(bots, pairing) for pairing in options.match]
    shown = " ".join([f"{it}=COMMAND" for it in bots] + [f"--match={it}" for it in options.match])
    write_page("codingame", "CodinGame bots", [BOT_MATCHES, table(HEADER, rows)], arguments=shown)


if __name__ == "__main__":
    main()
