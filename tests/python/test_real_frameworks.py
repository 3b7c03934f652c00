"""Our observations are held to those of the frameworks themselves, and their agents play."""

import copy
import random

import kaggle_environments
import numpy
import pyspiel
import pytest
from kaggle_environments.envs.connectx import connectx
from open_spiel.python import policy
from open_spiel.python.algorithms import exploitability, mcts
from open_spiel.python.bots.uniform_random import UniformRandomBot
from pettingzoo.classic import connect_four_v3, tictactoe_v3

import tttbench as tb


def observed(game, style, rounds):
    """Random games as lists of actions, each with what a function of that style saw before it."""
    for seed in range(rounds):
        rng, at, turns = random.Random(seed), tb.position(game), []
        while at.result is None:
            seen, action = [], rng.choice(at.actions)

            def watch(*shown, seen=seen):
                seen.append(shown)
                raise StopIteration

            if at.legal != ["pass"]:
                with pytest.raises(StopIteration):
                    tb.match(*[tb.player(watch, style)] * 2, moves=at, rounds=1)
            turns.append((seen[0] if seen else None, action))
            at = at.play(action)
        yield turns, at.result


@pytest.mark.parametrize(
    ("game", "module", "rounds"), [("ttt", tictactoe_v3, 300), ("connect4", connect_four_v3, 100)]
)
def test_pettingzoo_observations(game, module, rounds):
    env, positions = module.env(), 0
    for turns, _ in observed(game, "pettingzoo", rounds):
        env.reset()
        for (ours,), action in turns:
            theirs = env.last()[0]
            assert ours.keys() == theirs.keys()
            for key in theirs:
                numpy.testing.assert_array_equal(ours[key], theirs[key], strict=True)
            env.step(action)
            positions += 1
        assert all(env.terminations.values())
    assert positions > 2000


@pytest.mark.parametrize(("game", "rounds"), [("connect4", 100), ("connect4:5,4,3", 10)])
def test_kaggle_observations(game, rounds):
    start = tb.position(game)
    env = kaggle_environments.make(
        "connectx", {"columns": start.width, "rows": start.height, "inarow": start.k}
    )
    for turns, _ in observed(game, "kaggle", rounds):
        env.reset()
        for ply, ((observation, configuration), action) in enumerate(turns):
            assert observation == {**env.state[0].observation, **env.state[ply % 2].observation}
            assert configuration == env.configuration
            assert observation.board is observation["board"] and configuration.inarow == start.k
            env.step([action, None] if ply % 2 == 0 else [None, action])
        assert env.done


@pytest.mark.parametrize("game", ["ttt", "mnk:5,4,3", "connect4", "connect4:5,6,3", "reversi"])
def test_openspiel_states(game):
    for turns, result in observed(game, "openspiel", 40):
        at = tb.position(game)
        for shown, action in turns:
            if shown:
                assert shown[0].legal_actions() == at.actions
                last = shown[0].child(action)
            at = at.play(action)
        first = tb.position(game).you
        assert last.is_terminal()
        assert last.returns()[0] == (0 if result == "draw" else 1 if result == first else -1)


def test_kaggles_agents_play():
    agents = {name: tb.player(agent, "kaggle") for name, agent in connectx.agents.items()}
    assert (
        tb.match(agents["negamax"], agents["random"], game="connect4", rounds=5, seed=1).score > 0.8
    )
    assert tb.match(agents["random"], "random", game="connect4:4,4,2", exact=True).score == 0.5


def test_openspiels_agents_play():
    game = pyspiel.load_game("tic_tac_toe")
    uniform = policy.UniformRandomPolicy(game)
    report = tb.audit(tb.player(uniform, "openspiel"), ask="once")
    numerator, denominator = map(int, report.exploitability.split("/"))
    assert numerator / denominator == pytest.approx(exploitability.nash_conv(game, uniform) / 2)

    searcher = mcts.MCTSBot(game, 2, 100, mcts.RandomRolloutEvaluator())
    native = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(1, 1), 2, 500, 10, True, 1, False)
    for bot in [searcher, native]:
        assert tb.match(tb.player(bot, "openspiel"), "random", rounds=10, seed=1).score > 0.65


def test_pettingzoos_way_to_sample_plays():
    space = connect_four_v3.env().action_space("player_0")
    sampler = tb.player(lambda it: space.sample(it["action_mask"]), "pettingzoo")
    first, again = (tb.match(sampler, "random", game="connect4", rounds=20, seed=1) for _ in "12")
    assert first == again and "notes" not in first.to_dict()


def test_a_bot_for_one_seat_needs_a_partner():
    bots = [pyspiel.make_uniform_random_bot(seat, 1) for seat in range(2)]
    assert tb.match(tb.player(bots, "openspiel"), "ai14", rounds=5).count.total.win == 0
    assert tb.match(tb.player(UniformRandomBot, "openspiel"), "ai2", exact=True).score == 0.5
    with pytest.raises(tb.Error, match="a list of two"):
        tb.match(tb.player(bots[0], "openspiel"), "ai14", rounds=5)


def test_a_kaggle_observation_can_be_copied():
    agent = tb.player(lambda observation: copy.deepcopy(observation).board.index(0), "kaggle")
    assert tb.analyze(agent, game="connect4").candidates == ["1"]
