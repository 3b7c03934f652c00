import random
import threading
from concurrent.futures import ThreadPoolExecutor
from random import choice, choices

import numpy
import pytest

import tttbench as tb
from tttbench import _draws


def shuffled(moves):
    random.shuffle(moves)
    return moves[0]


def odds(function):
    return tb.match(function, "ai6", exact=True, moves="a1 b2 c3").fraction


@pytest.mark.parametrize(
    "pick",
    [
        lambda moves: random.choice(moves),
        choice,
        lambda moves: moves[random.randrange(len(moves))],
        lambda moves: moves[random.randint(1, len(moves)) - 1],
        lambda moves: random.sample(moves, 1)[0],
        lambda moves: random.choices(moves, k=2),
        lambda moves: numpy.random.choice(moves),
        lambda moves: moves[numpy.random.choice(len(moves))],
        lambda moves: numpy.random.choice(moves, 1, replace=False),
        shuffled,
    ],
)
def test_ties_broken_at_random_are_exact(pick):
    assert odds(lambda position: pick(position.legal)) == odds("random")


def test_weighted_draws_are_exact():
    def tilted(position):
        return [3] + [1] * (len(position.legal) - 1)

    expected = odds(lambda it: dict(zip(it.legal, tilted(it))))
    assert expected != odds("random")
    assert odds(lambda it: choices(it.legal, tilted(it))[0]) == expected
    assert odds(lambda it: choices(it.legal, cum_weights=numpy.cumsum(tilted(it)))[0]) == expected
    assert (
        odds(lambda it: numpy.random.choice(it.legal, p=numpy.divide(tilted(it), sum(tilted(it)))))
        == expected
    )


def rarely_slips(position):
    return position.legal[-1 if random.random() < 1e-9 else 0]


def noisy(position):
    return max(position.legal, key=lambda _: random.random() + numpy.random.rand())


def test_random_numbers_that_cannot_be_listed_prove_nothing():
    assert tb.audit(rarely_slips).method == "estimated"
    with pytest.raises(tb.Error, match="random numbers"):
        odds(rarely_slips)


def test_the_seed_fixes_the_generators_and_they_are_put_back():
    def play(seed=1):
        return tb.match(noisy, lambda it: choice(it.legal), rounds=200, seed=seed)

    before = random.getstate(), numpy.random.get_state()[1].tolist(), random.choices
    first = play()
    odds(lambda it: choices(it.legal))
    assert (random.getstate(), numpy.random.get_state()[1].tolist(), random.choices) == before
    with ThreadPoolExecutor() as threads:
        assert list(threads.map(play, [1, 1, 1])) == [first] * 3
    assert first.count != play(2).count and "notes" not in first.to_dict()


def test_random_numbers_that_cannot_be_seeded_are_named():
    own = random.SystemRandom()
    result = tb.match(lambda position: own.choice(position.legal), "ai2", rounds=50, seed=1)
    assert "cannot be seeded" in result.notes[0] and "cannot be seeded" in str(result)


@pytest.mark.parametrize("seed", [0, 1, 2**32 - 1])
def test_quick_draws_are_pythons_own(seed):
    twister, real = _draws.Twister(None), random.Random(seed)
    twister.seed(seed)
    sizes = [1 + number % 32 for number in range(1500)]
    assert list(map(twister.bits, sizes)) == list(map(real.getrandbits, sizes))


def on_a_thread():
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(random.randrange, 99).result()


def in_a_match():
    return tb.match(lambda it: choice(it.legal), "random", rounds=20, seed=1).count.total.win


RARE_DRAWS = [
    lambda: random.randrange(99),
    lambda: random.randrange(10**12),
    lambda: int(99 * random.random()),
    lambda: numpy.random.randint(99),
    lambda: random.Random().randrange(99),
    lambda: random.seed(5) or random.randrange(99),
    on_a_thread,
    in_a_match,
]


@pytest.mark.parametrize("rare_draw", RARE_DRAWS)
@pytest.mark.parametrize("has_other_threads", [False, True])
def test_quick_draws_change_no_move(rare_draw, has_other_threads, monkeypatch):
    def moves(trials):
        played = []

        def function(position):
            number = rare_draw() if random.randrange(40) == 0 else 0
            move = position.legal[(number + random.randrange(99)) % len(position.legal)]
            # A turn that is played again takes the place of the first try.
            played.append((position.seed, (move, random._inst.getrandbits.__name__)))
            return move

        monkeypatch.setattr(_draws, "TRIALS", trials)
        tb.match(function, "random", rounds=30, seed=1)
        return [move for move, _ in dict(played).values()], {it[1][1] for it in played}

    done = threading.Event()
    if has_other_threads:
        threading.Thread(target=done.wait).start()
    try:
        (quick, ways), (seeded, other_ways) = moves(2), moves(10**9)
    finally:
        done.set()
    assert quick == seeded and "bits" in ways - other_ways
    assert "getrandbits" not in vars(random._inst)


def test_a_function_that_draws_in_other_ways_is_called_once_for_each_turn(monkeypatch):
    monkeypatch.setattr(_draws, "TRIALS", 2)
    calls = []

    def function(position):
        calls.append(None)
        return noisy(position)

    assert tb.match(function, "random", rounds=20, timing=True).timing[0].moves == len(calls)
