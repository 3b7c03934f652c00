import itertools
from types import SimpleNamespace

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


class Tensor:
    """Refuses NumPy as PyTorch's does, if it has a gradient or lives on a graphics card."""

    def __init__(self, requires_grad, device):
        self.requires_grad, self.device = requires_grad, SimpleNamespace(type=device)

    def __array__(self, *arguments, **keywords):
        raise RuntimeError("can't call numpy()")


@pytest.mark.parametrize(
    ("output", "message"),
    [
        (lambda mask: mask[0], r"policy has the shape \(9,\)"),
        (lambda mask: "e4", "policy is no array"),
        (lambda mask: mask * numpy.nan, "NaN for the legal action 0"),
        (lambda mask: mask - 2.0, "logits=True"),
        (lambda mask: ~mask, "every weight is 0"),
        (lambda mask: (mask, mask), "value has the shape"),
        (lambda mask: (mask[:, 0], mask), "return the policy first"),
        (lambda mask: (mask, mask[:, 0] * numpy.nan), "value is NaN"),
        (lambda mask: (mask, numpy.full(len(mask), 1.5)), "value is 1.5, and must be from -1 to 1"),
        (lambda mask: Tensor(True, "cpu"), r"return policy\.detach\(\)\n"),
        (lambda mask: (mask, Tensor(True, "cuda")), r"return value\.detach\(\)\.cpu\(\)\n"),
    ],
)
def test_a_wrong_output_is_explained(output, message):
    with pytest.raises(tb.Error, match=message) as raised:
        tb.match(tb.batch(lambda planes, mask: output(mask)), "ai2")
    assert "\n  position: " in str(raised.value)


def test_an_error_names_the_position_whose_row_is_wrong():
    def broken_in_one(planes, mask):
        is_it = (planes.sum(axis=(1, 2, 3)) == 1) & (planes[:, 1, 2, 2] == 1)
        return mask, numpy.where(is_it, numpy.nan, 0)

    with pytest.raises(tb.Error, match=r"NaN\n  position: \.{8}o$"):
        tb.audit(tb.batch(broken_in_one))


@pytest.mark.parametrize(
    "run",
    [
        lambda it, **ask: tb.audit(it, moves="a1 b2", **ask).accuracy,
        lambda it, **ask: (
            tb.audit(it, moves="a1", side="first", require="never-loses", **ask).first.worst_loss
        ),
        lambda it, **ask: tb.audit(it, game="connect4", sample=300, questions=0).accuracy,
        lambda it, **ask: tb.match(it, "ai6", moves="a1", exact=True, **ask).score,
        lambda it, **ask: (
            tb.match(it, lambda at: at.legal[:3], moves="a1", exact=True, **ask).score
        ),
    ],
)
def test_audits_and_exact_matches_ask_in_batches(run):
    sizes = []

    def counted(planes, mask):
        sizes.append(len(planes))
        return network(planes, mask)

    assert run(tb.batch(counted, size=256)) == run(one_at_a_time, ask="once")
    assert max(sizes) <= 256 and sum(sizes) > 10 * len(sizes)


@pytest.mark.parametrize("layer", ["dropout", "batch normalization"])
def test_a_network_in_training_mode_has_no_exact_result(layer):
    calls = itertools.count()

    def training(planes, mask):
        weights = network(planes, mask) * 1.0
        if layer == "dropout":
            # Its first calls are steady.
            return weights + (next(calls) > 8) * (next(calls) % 3)
        return weights - weights.mean(axis=0)

    with pytest.raises(tb.Error, match="random numbers"):
        tb.match(tb.batch(training, logits=True), "ai2", exact=True)
    assert "call eval()" in str(tb.match(tb.batch(training, logits=True), "ai2"))


def test_a_networks_random_numbers_follow_the_seed_and_prove_nothing():
    noisy = tb.batch(lambda planes, mask: numpy.random.random(mask.shape), greedy=True)
    assert tb.match(noisy, "ai2", rounds=200, seed=1) == tb.match(noisy, "ai2", rounds=200, seed=1)
    rare = tb.batch(lambda planes, mask: mask + (numpy.random.random() < 1e-9))
    assert tb.audit(rare, moves="a1 b2 c3").method == "estimated"


def test_a_bare_network_is_pointed_to_batch_and_a_functions_own_slip_is_not():
    def network(boards, legal):
        return legal

    def notes(function):
        with pytest.raises(TypeError) as raised:
            tb.match(function, "random", rounds=1)
        return str(raised.value.__notes__)

    assert "tb.batch(network)" in notes(network)
    assert "tb.batch" not in notes(lambda position: network(position))
