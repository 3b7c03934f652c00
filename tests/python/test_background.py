"""Another thread does not take a function's random numbers, unless it works for the function."""

import random
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy
import pytest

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


@pytest.mark.parametrize(
    "draw",
    [
        lambda: random.random(),
        lambda choice=random.choice: choice(range(1000)),
        lambda: numpy.random.randint(1000),
        lambda: numpy.random.choice(1000),
    ],
)
def test_the_users_other_thread_keeps_its_own_numbers(draw):
    asked, done, drawn = threading.Lock(), threading.Lock(), []

    def background():
        while asked.acquire() and drawn != [None]:
            drawn.append(draw())
            done.release()

    def mine(position):
        asked.release()
        done.acquire()
        return random.choice(position.legal)

    def seed():
        random.seed(5)
        numpy.random.seed(5)

    assert asked.acquire() and done.acquire()
    thread = threading.Thread(target=background, daemon=True)
    thread.start()
    seed()
    options = {"exact": True, "moves": "a1 b2 c3 b1 b3"}
    assert tb.match(mine, "ai2", **options).score == tb.match("random", "ai2", **options).score
    series = [*drawn, draw()]
    seed()
    assert len(series) > 1 and series == [draw() for _ in series]
    drawn[:] = [None]
    asked.release()
    thread.join()


@pytest.mark.parametrize("is_started", [True, False])
def test_a_pool_that_draws_for_the_function_proves_nothing(is_started):
    with ThreadPoolExecutor(1) as pool:
        if is_started:
            pool.submit(int).result()

        def slips(position):
            return position.legal[-pool.submit(lambda: random.randrange(10**12) == 0).result()]

        assert tb.audit(slips, moves="a1 b2 c3 b1 b3").method == "estimated"
