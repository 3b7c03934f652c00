"""Holds audits against two other programs. The argument is the tttbench binary."""

import csv
import json
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pyspiel
from bitbully import BitBully, Board
from open_spiel.python.algorithms.exploitability import nash_conv
from open_spiel.python.policy import TabularPolicy

SUITE = Path("crates/games/src/connect4/suite.txt")


def tttbench(*arguments: str) -> str:
    return subprocess.check_output([sys.argv[1], *arguments], text=True)


def check_exploitability(player: str) -> None:
    rows = csv.DictReader(tttbench("policy", player, "--format", "csv").splitlines())
    candidates = {row["board"]: row["moves"].split() for row in rows}
    game = pyspiel.load_game("tic_tac_toe")
    policy = TabularPolicy(game)
    for state, chances in zip(policy.states, policy.action_probability_array):
        # There it is x that moves first.
        moves = candidates[str(state).translate(str.maketrans("xo", "ox", "\n"))]
        chances[:] = 0
        chances[["abc".index(move[0]) + 3 * (int(move[1]) - 1) for move in moves]] = 1 / len(moves)
    ours = Fraction(json.loads(tttbench("audit", player, "--format", "json"))["exploitability"])
    theirs = nash_conv(game, policy) / 2
    if abs(ours - theirs) > 1e-9:
        sys.exit(f"{player} has an exploitability of {ours}, and OpenSpiel says {theirs}")
    print(f"{player}: OpenSpiel agrees with {ours}")


def check_suite() -> None:
    solver, lines = BitBully(), SUITE.read_text().splitlines()
    for line in lines:
        moves, *entries = line.split("; ")
        scores = solver.score_all_moves(Board([int(move) - 1 for move in moves.split()]))
        values = {f"{column + 1}:{(score > 0) - (score < 0)}" for column, score in scores.items()}
        if values != set(entries):
            sys.exit(f"BitBully gives {sorted(values)} for {line}")
    print(f"BitBully agrees with every move of {len(lines):,} positions")


for name in ["ai1", "ai2", "ai6", "ai11", "ai14"]:
    check_exploitability(name)
check_suite()
