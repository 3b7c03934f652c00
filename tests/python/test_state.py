"""Players with state get from us what their own frameworks give them."""

import json
import random
import runpy
import textwrap

import kaggle_environments
import numpy
import pyspiel
import pytest
from open_spiel.python import rl_environment
from open_spiel.python.algorithms import tabular_qlearner

import tttbench as tb

KAGGLE_AGENT = """
    import json
    turn = 0

    def agent(observation, configuration):
        global turn
        turn += 1
        with open("calls", "a") as calls:
            seen = [turn, observation.board, observation.mark, configuration]
            print(json.dumps(seen), file=calls)
        free = [column for column in range(7) if not observation.board[column]]
        return free[turn * turn % len(free)]
"""

OPENSPIEL_BOT = """
    import pyspiel

    def log(*call):
        with open("calls", "a") as calls:
            print(*call, file=calls)

    class Follower(pyspiel.Bot):
        def __init__(self):
            pyspiel.Bot.__init__(self)
            self.seen = []

        def restart(self):
            log("restart")
            self.seen = []

        def restart_at(self, state):
            log("restart_at", state.history())
            self.seen = state.history()

        def inform_action(self, state, player, action):
            log("inform_action", state.history(), player, action)
            self.seen.append(action)

        def step(self, state):
            log("step", state.history())
            assert self.seen == state.history()
            legal = state.legal_actions()
            self.seen.append(legal[sum(self.seen) % len(legal)])
            return self.seen[-1]
"""


def taken_calls():
    with open("calls", "r+") as file:
        calls = file.read().splitlines()
        file.truncate(0)
    return calls


def our_games(player, game, rounds, opponent="random"):
    """The actions of each game. The player moves first in every second one."""
    tb.match({"a": player}, opponent, game=game, rounds=rounds, seed=1, threads=1, record="g.jsonl")
    games = []
    with open("g.jsonl") as record:
        for line in record.readlines()[1:]:
            at, actions = tb.position(game), []
            for word in json.loads(line)["moves"].split():
                actions.append(at.actions[at.legal.index(word)])
                at = at.play(word)
            games.append(actions)
    return games


@pytest.mark.parametrize("is_a_file", [True, False])
def test_a_kaggle_agent_sees_the_calls_that_kaggle_makes(is_a_file, write):
    write("agent.py", KAGGLE_AGENT)
    function = tb.player(runpy.run_path("agent.py")["agent"], "kaggle")
    games = our_games("kaggle:agent.py" if is_a_file else function, "connect4", 6)
    ours = list(map(json.loads, taken_calls()))
    for number, actions in enumerate(games):
        agents = ["agent.py", lambda observation, _, actions=actions: actions[observation.step]]
        steps = kaggle_environments.make("connectx").run(agents[:: -1 if number % 2 else 1])
        assert [step[ply % 2].action for ply, step in enumerate(steps[1:])] == actions
    theirs = list(map(json.loads, taken_calls()))
    for call in [] if is_a_file else theirs:
        del call[-1]["__raw_path__"]
    assert ours == theirs


class Replayer(pyspiel.Bot):
    def __init__(self, actions):
        pyspiel.Bot.__init__(self)
        self.actions = actions

    def step(self, state):
        return self.actions[len(state.history())]


@pytest.mark.parametrize(("game", "name"), [("ttt", "tic_tac_toe"), ("reversi", "othello")])
@pytest.mark.parametrize("is_a_file", [True, False])
def test_an_openspiel_bot_sees_the_calls_of_evaluate_bots(game, name, is_a_file, write):
    write("bot.py", OPENSPIEL_BOT)
    kind = runpy.run_path("bot.py")["Follower"]
    player = "openspiel:bot.py:Follower" if is_a_file else tb.player(kind(), "openspiel")
    games, ours = our_games(player, game, 8), taken_calls()
    for number, actions in enumerate(games):
        state = pyspiel.load_game(name).new_initial_state()
        pyspiel.evaluate_bots(state, [kind(), Replayer(actions)][:: -1 if number % 2 else 1], 0)
        assert state.history() == actions
    assert ours == taken_calls()
    assert game == "ttt" or any(64 in actions for actions in games)


def test_an_openspiel_bot_has_the_exact_results_of_its_stateless_twin(write):
    def twin(state):
        return state.legal_actions()[sum(state.history()) % len(state.legal_actions())]

    write("bot.py", OPENSPIEL_BOT)
    players = ["openspiel:bot.py:Follower", tb.player(twin, "openspiel")]
    odds = [tb.match(player, "random", exact=True).fraction for player in players]
    audits = [tb.audit(player, moves="a1 b2 c3").accuracy for player in players]
    assert odds[0] == odds[1] and audits[0] == audits[1]


def test_a_learning_agent_plays_and_does_not_learn():
    env = rl_environment.Environment("tic_tac_toe")
    agents = [tabular_qlearner.QLearner(player_id=seat, num_actions=9) for seat in (0, 1)]
    agents[0]._q_values[str(env.reset().observations["info_state"][0])][4] = 1.0
    player = tb.player(agents, "openspiel")
    assert tb.analyze(player).candidates == ["b2"]
    assert tb.match(player, "random", exact=True, ask="once").score > 0.5
    tb.match(player, "random", rounds=20)
    learnt = [value for it in agents for row in it._q_values.values() for value in row.values()]
    assert sum(map(abs, learnt)) == 1


def test_a_bot_with_only_step_with_policy_plays():
    class First(pyspiel.Bot):
        def step_with_policy(self, state):
            return [(state.legal_actions()[0], 1.0)], state.legal_actions()[0]

    expected = tb.match("ai1", "ai2", exact=True).score
    assert tb.match(tb.player(First, "openspiel"), "ai2", exact=True).score == expected


def test_a_numpy_column_fails_as_it_does_on_kaggle():
    def agent(observation, configuration):
        return numpy.argmin(observation.board[:7])

    assert kaggle_environments.make("connectx").run([agent, "random"])[-1][0].status == "INVALID"
    with pytest.raises(tb.Error, match=r"int\(\.\.\.\)"):
        tb.match(tb.player(agent, "kaggle"), "random", game="connect4")


def counting_player():
    namespace = {}
    source = """
        turn, calls, log, by_turn = 0, 0, [], {}
        def play(position):
            global turn, calls
            turn += 1
            calls += 1
            log.append(turn)
            by_turn[turn] = by_turn.get(turn, 0) + 1
            return position.legal[turn % len(position.legal)]
    """
    exec(textwrap.dedent(source), namespace)
    return namespace


def stateless(position):
    return position.legal[(len(position.moves) // 2 + 1) % len(position.legal)]


def test_state_is_reset_and_given_back_but_logs_and_counters_are_kept():
    module, options = counting_player(), {"rounds": 10, "seed": 1}
    expected = tb.match({"a": stateless}, "ai2", **options)
    assert [tb.match({"a": module["play"]}, "ai2", **options) for _ in range(2)] == [expected] * 2
    assert module["turn"] == 0 and module["log"].count(1) == module["by_turn"][1] == 40
    assert module["calls"] == len(module["log"]) > 100


def test_a_function_that_plays_itself_has_a_state_for_each_side():
    def play(function):
        return tb.match({"a": function}, {"b": function}, game="connect4", rounds=2, seed=1)

    assert play(counting_player()["play"]) == play(stateless)


def test_a_network_gets_batches_only_against_a_player_without_state(write):
    sizes = []

    def network(planes, mask):
        sizes.append(len(planes))
        return mask

    def play(opponent):
        sizes.clear()
        return tb.match(tb.batch(network), {"b": opponent}, rounds=20, seed=1).count, max(sizes)

    count = "cell = own[0]; cell[0] += 1; return position.legal[cell[0] % len(position.legal)]"
    write("aliased.py", f"own = [[0]]\ndef play(position): {count}")
    write("plain.py", "def play(position): return position.legal[0]")
    expected, size = play(stateless)
    assert size > 1 and play("py:plain.py")[1] > 1
    assert play(counting_player()["play"]) == (expected, 1)
    assert play("py:aliased.py")[0] == expected


@pytest.mark.parametrize(
    "make", [random.Random, numpy.random.default_rng, numpy.random.RandomState]
)
@pytest.mark.parametrize("is_kept", [True, False])
def test_a_generator_of_its_own_follows_the_seed_and_proves_nothing(make, is_kept):
    kept = make()

    def draw():
        return (kept if is_kept else make()).random()

    def play():
        return tb.match(lambda it: it.legal[int(draw() * len(it.legal))], "ai2", rounds=30, seed=1)

    assert play() == play() and "notes" not in play().to_dict()
    slips = tb.audit(lambda it: it.legal[-(draw() < 1e-12)], moves="a1 b2 c3 b1")
    assert slips.method == "estimated"


@pytest.mark.parametrize(
    ("shuffle", "is_noted"),
    [
        ("numpy.random.shuffle(order)", True),
        ("numpy.random.default_rng().shuffle(order)", True),
        ("numpy.random.seed(3); numpy.random.shuffle(order)", False),
        ("numpy.random.default_rng(3).shuffle(order)", False),
        ("numpy.random.RandomState(3).shuffle(order)", False),
        ("numpy.random.RandomState().shuffle(order)", True),
    ],
)
def test_numpy_is_seeded_on_import(shuffle, is_noted, write):
    play = "def play(position): return min(position.actions, key=order.index)"
    write("ai.py", f"import numpy\norder = list(range(9))\n{shuffle}\n{play}")
    first, again = (tb.match("py:ai.py", "ai2", rounds=50, seed=1) for _ in range(2))
    assert first == again and ("another `seed`" in str(first)) == is_noted


def test_a_generator_with_a_constant_seed_is_no_randomness():
    def play(position):
        return numpy.random.RandomState(1).permutation(position.actions)[0]

    assert tb.audit(play, moves="a1 b2 c3 b1 b3").method == "exact"
