import numpy
import pytest

import tttbench as tb


def network(planes, mask):
    """Whole numbers, so that the size of a batch cannot change a bit of them."""
    features = planes.reshape(len(planes), -1)
    layer = numpy.random.default_rng(0).integers(0, 4, (features.shape[1], mask.shape[1]))
    return features @ layer % 5 + 1


def one_at_a_time(position):
    board = numpy.array([list(row) for row in position.board])
    planes = numpy.array([[board == position.you, (board != position.you) & (board != ".")]])
    actions = position.width if position.game == "connect4" else board.size
    weights = network(planes, numpy.ones((1, actions)))[0]
    return {action: weights[action] for action in position.actions}


@pytest.mark.parametrize("game", ["ttt", "connect4", "reversi:6"])
@pytest.mark.parametrize("opponent", ["random", one_at_a_time, tb.batch(network, size=7)])
def test_batches_play_the_same_games(game, opponent):
    sizes = []

    def counted(planes, mask):
        assert (planes.dtype, mask.dtype) == (numpy.float32, bool)
        sizes.append(len(planes))
        return network(planes, mask)

    def games(player, name):
        options = {"game": game, "rounds": 40, "seed": 1, "random_openings": 1}
        tb.match({"a": player}, opponent, record=name, **options)
        with open(name) as record:
            return record.readlines()[1:]

    assert games(tb.batch(counted, size=32), "a") == games(one_at_a_time, "b")
    assert max(sizes) == 32


def test_logits_and_greedy():
    def logits(planes, mask):
        return numpy.log(network(planes, mask)) - 1000

    def chances(player):
        return [move.chance for move in tb.analyze(player, moves="a1 b2").moves]

    expected = chances(one_at_a_time)
    assert chances(tb.batch(logits, logits=True)) == pytest.approx(expected)
    greedy = chances(tb.batch(logits, greedy=True))
    assert [chance > 0 for chance in greedy] == [chance == max(expected) for chance in expected]
    assert tb.audit(tb.batch(network)).evidence == "every-history"


@pytest.mark.parametrize(
    ("output", "message"),
    [
        (lambda mask: mask[0], r"shape \(9,\)"),
        (lambda mask: (mask, mask[:, 0]), "no array"),
        (lambda mask: mask * numpy.nan, "NaN"),
        (lambda mask: mask - 2.0, "logits=True"),
        (lambda mask: ~mask, "every weight is 0"),
    ],
)
def test_a_wrong_output_is_explained(output, message):
    with pytest.raises(tb.Error, match=message):
        tb.match(tb.batch(lambda planes, mask: output(mask)), "ai2")


def test_a_networks_random_numbers_follow_the_seed_and_prove_nothing():
    noisy = tb.batch(lambda planes, mask: numpy.random.random(mask.shape), greedy=True)
    assert tb.match(noisy, "ai2", rounds=200, seed=1) == tb.match(noisy, "ai2", rounds=200, seed=1)
    rare = tb.batch(lambda planes, mask: mask + (numpy.random.random() < 1e-9))
    assert tb.audit(rare, moves="a1 b2 c3").method == "estimated"
