"""A library's thread does not take a function's random numbers."""

import random
from concurrent.futures import ThreadPoolExecutor

import tttbench as tb


def test_a_seed_gives_the_same_games_beside_a_heartbeat():
    library = {"__name__": "heartbeat", "random": random}
    exec(compile("def beat(): random.random()", "site-packages/heartbeat.py", "exec"), library)
    real = random.random

    with ThreadPoolExecutor(1) as background:

        def play(beats):
            def mine(position):
                for _ in range(beats):
                    background.submit(library["beat"]).result()
                return random.choice(position.legal)

            return tb.match(mine, "ai2", rounds=100, seed=1).to_dict()["count"]

        background.submit(library["beat"]).result()
        assert play(1) == play(0)
    assert random.random is real
