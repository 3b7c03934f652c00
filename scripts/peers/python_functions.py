"""Times the Python package beside its alternatives. Prints JSON for `bench_python.py`."""

from __future__ import annotations

import json
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy
import pyspiel
from open_spiel.python import policy
from open_spiel.python.algorithms import best_response

import tttbench as tb

REPEATS = 3
BOT = "import json, sys\nfor line in sys.stdin: print(json.loads(line)['legal'][0])"
LAYERS = [
    numpy.random.default_rng(0).normal(size=shape).astype(numpy.float32) / 8
    for shape in [(84, 64), (64, 7)]
]


def first(position: tb.Position) -> str:
    return position.legal[0]


def drawing(position: tb.Position) -> str:
    return random.choice(position.legal)


def network(planes: Any, mask: Any) -> Any:
    return numpy.maximum(planes.reshape(len(planes), -1) @ LAYERS[0], 0) @ LAYERS[1]


def anything(position: tb.Position) -> list[str]:
    return position.legal


class Leading(policy.Policy):  # type: ignore[misc]
    """Any of the first few legal moves."""

    def __init__(self, game: Any, count: int) -> None:
        super().__init__(game, [0, 1])
        self.count = count

    def action_probabilities(self, state: Any, player_id: Any = None) -> dict[int, float]:
        actions = state.legal_actions()[: self.count]
        return dict.fromkeys(actions, 1 / len(actions))


def openspiel_best_response(count: int) -> None:
    game = pyspiel.load_game("tic_tac_toe")
    for side in range(2):
        response = best_response.BestResponsePolicy(game, side, Leading(game, count))
        response.value(game.new_initial_state())


def seconds(work: Callable[[], object], per: int = 1) -> float:
    began = time.perf_counter()
    work()
    return (time.perf_counter() - began) / per


def briefly(work: Callable[[], object]) -> float:
    return statistics.median(seconds(work) for _ in range(9))


def per_round(player: Any, rounds: int, **options: Any) -> float:
    return seconds(lambda: tb.match(player, "random", rounds=rounds, seed=1, **options), rounds)


def python(code: str) -> float:
    return float(subprocess.check_output([sys.executable, "-c", code]))


def peak_mebibytes(rounds: int) -> float:
    play = f"import tttbench; tttbench.match(lambda it: it.legal, 'random', rounds={rounds})"
    return (
        python(play + "; print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])")
        / 1024
    )


def main() -> None:
    bot = f'cmd:{sys.executable} -c "{BOT}"'
    importing = (
        "import time; t = time.perf_counter(); import tttbench; print(time.perf_counter() - t)"
    )
    measures: dict[str, Callable[[], float]] = {
        "function": lambda: per_round(first, 50_000),
        "drawing": lambda: per_round(drawing, 50_000),
        "bot": lambda: per_round(bot, 5000, threads=1),
        "bots": lambda: per_round(bot, 5000),
        "batched": lambda: per_round(tb.batch(network, logits=True), 20_000, game="connect4"),
        "unbatched": lambda: per_round(tb.batch(network, 1, logits=True), 2000, game="connect4"),
        "audit of ties": lambda: briefly(lambda: tb.audit(anything)),
        "response to ties": lambda: seconds(lambda: openspiel_best_response(9)),
        "audit": lambda: briefly(lambda: tb.audit(first)),
        "gate": lambda: briefly(lambda: tb.audit(first, require="never-loses")),
        "response": lambda: briefly(lambda: openspiel_best_response(1)),
        "import": lambda: python(importing),
    }
    runs = [[measure() for measure in measures.values()] for _ in range(REPEATS)]
    found = dict(zip(measures, map(statistics.median, zip(*runs))))
    print(json.dumps({**found, "few": peak_mebibytes(5000), "many": peak_mebibytes(500_000)}))


if __name__ == "__main__":
    main()
