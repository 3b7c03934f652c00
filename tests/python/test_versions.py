"""A result belongs to one version of a function."""

import json
import os
import subprocess
import sys
import textwrap

import pytest

import tttbench as tb
from tttbench._version import version


def define(source):
    """As in a notebook, the function has no file."""
    names = {"__name__": "__main__", "tb": tb}
    exec(textwrap.dedent(source), names)
    return names["mine"]


def shard(player, index, **options):
    return tb.match(player, "ai2", rounds=8, seed=1, shard=(index, 4), **options)


def merged(*players):
    return tb.merge([shard(players[i % len(players)], i + 1) for i in range(4)])


# Each has an @ where its versions differ, and the name that the message gives.
CHANGES = [
    ("def mine(p): return p.legal[@]", "`mine`"),
    ("def pick(moves): return moves[@]\ndef mine(p): return pick(p.legal)", "`pick`"),
    ("END = @\ndef mine(p): return p.legal[END]", "`END`"),
    ("ENDS = [@]\ndef mine(p): return p.legal[ENDS[0]]", "`ENDS`"),
    ("SETTINGS = {'end': @}\ndef mine(p): return p.legal[SETTINGS['end']]", "`SETTINGS`"),
    ("Q = {(0, 1): @}\ndef mine(p): return p.legal[Q[0, 1]]", "`Q`"),
    ("def mine(p, end=@): return p.legal[end]", "`end`"),
    ("def make(end): return lambda p: p.legal[end]\nmine = make(@)", "`end`"),
    ("import functools\nmine = functools.partial(lambda e, p: p.legal[e], @)", "the function"),
    ("mine = tb.player(lambda p, ends: p.legal[ends['a']], ends={'a': @})", "`ends`"),
    (
        "import functools\nend = functools.cache(lambda: @)\ndef mine(p): return p.legal[end()]",
        "`<lambda>`",
    ),
    (
        """
        class Agent:
            def __init__(self, end): self.end = end
            def choose(self, p): return p.legal[self.end]
        mine = Agent(@).choose
        """,
        "`end`",
    ),
    (
        """
        import collections
        class Learner:
            def __init__(self): self.q, self.learns = collections.defaultdict(int), False
            def choose(self, p):
                if self.learns: self.q[p.you, 0] += 1
                return p.legal[self.q[p.you, 0] + self.q[p.board[0], 1]]
        learner = Learner()
        learner.q.update({("o", 0): @, ("?", 0): 1})
        mine = learner.choose
        """,
        "`q`",
    ),
    (
        """
        import numpy
        layer = numpy.arange(9.0) * (1 + 2 * @)
        mine = tb.batch(lambda planes, mask: mask * layer, greedy=True)
        """,
        "`layer`",
    ),
]


@pytest.mark.parametrize("source, name", CHANGES)
def test_a_change_is_refused_by_name(source, name):
    def of(end):
        return define(source.replace("@", end))

    assert merged(of("0"), of("0")) == tb.match(of("0"), "ai2", rounds=8, seed=1)
    with pytest.raises(tb.Error, match=f"{name} of the player .* has changed"):
        merged(of("0"), of("-1"))
    shard(of("0"), 1, record="r")
    shard(of("0"), 1, record="r", resume=True)
    with pytest.raises(tb.Error, match=f"cannot resume r: .*{name}"):
        shard(of("-1"), 1, record="r", resume=True)
    with pytest.warns(match="mixes versions"):
        shard(of("-1"), 1, record="r", resume=True, allow_mixed_versions=True)


@pytest.mark.parametrize(
    "source",
    [
        "memo = {}\ndef mine(p): return memo.setdefault(p.board[0] + p.legal[0], p.legal[0])",
        "calls = 0\ndef mine(p):\n  global calls\n  calls += 1\n  return p.legal",
        "calls = [0]\ndef mine(p):\n  calls[0] += 1\n  return p.legal",
        "seen = []\ndef mine(p):\n  seen.append(len(p.legal))\n  return p.legal",
        "import random\nrng = random.Random(1)\ndef mine(p): return [*p.legal, rng.random()][0]",
        """
        table = {}
        def search(key, cache):
            cache[key] = len(cache)
        def mine(p):
            search(tuple(p.board), table)
            return p.legal
        """,
        """
        class Node:
            def __init__(self, move): self.move = move
        tree = {}
        def mine(p):
            tree[p] = Node(p.legal[0])
            return tree[p].move
        """,
        """
        class Agent:
            def __init__(self): self.nodes, self.table = 0, {}
            def __call__(self, p):
                self.nodes += 1
                self.table[p] = 1
                return p.legal
        mine = Agent()
        """,
    ],
)
def test_what_a_function_changes_as_it_plays_is_no_new_version(source):
    used = define(source)
    assert merged(used, used, define(source), used).rounds == 8


def test_a_file_that_a_function_reads_counts(write):
    mine = define("def mine(p): return p.legal[int(open('end.txt').read())]")
    write("end.txt", "0")
    shard(mine, 1, record="r")
    shard(mine, 1, record="r", resume=True)
    write("end.txt", "-1")
    with pytest.raises(tb.Error, match="end.txt of the player"):
        shard(mine, 1, record="r", resume=True)


def test_a_global_with_the_name_of_a_local_variable_does_not_count():
    source = "index = @\ndef mine(p): return [p.legal[index] for index in (0,)]"
    assert merged(*(define(source.replace("@", it)) for it in "12")).rounds == 8


def in_processes(write, *bodies, hash_seeds=("1", "2")):
    """Each shard is played by a script of its own, in a folder of its own."""
    for index, (body, seed) in enumerate(zip(bodies, hash_seeds), 1):
        os.makedirs(f"{index}", exist_ok=True)
        play = f"tb.match(choose, 'ai2', rounds=8, seed=1, shard=({index}, 2)).save('{index}.json')"
        write(f"{index}/play.py", f"import tttbench as tb, random\n{'#' * index}\n{body}\n{play}")
        environment = {**os.environ, "PYTHONHASHSEED": seed}
        subprocess.run([sys.executable, f"{index}/play.py"], env=environment, check=True)
    return tb.merge("1.json", "2.json")


def test_a_move_from_a_set_needs_one_order_in_every_process(write):
    body = "def choose(position): return next(iter(set(position.legal)))"
    with pytest.raises(tb.Error, match="order of a set.*PYTHONHASHSEED"):
        in_processes(write, body, body)
    assert in_processes(write, body, body, hash_seeds="77").rounds == 8


def test_an_ordinary_function_merges_from_any_processes(write):
    body = (
        "CORNERS = {'a1', 'c1', 'a3', 'c3'}\n"
        "def choose(p): return random.choice([m for m in p.legal if m in CORNERS] or p.legal)"
    )
    whole = tb.match(define(f"import random\n{body}\nmine = choose"), "ai2", rounds=8, seed=1)
    assert in_processes(write, body, body) == whole


@pytest.mark.parametrize(
    "body, name",
    [
        ("import helper\ndef choose(p): return helper.pick(p)", "`pick`"),
        ("def choose(p):\n  import helper\n  return helper.pick(p)", "helper.py"),
    ],
)
def test_a_module_of_the_user_counts(write, body, name):
    for index in (1, 2):
        os.mkdir(f"{index}")
        write(f"{index}/helper.py", f"def pick(p): return p.legal[{1 - index}]")
    with pytest.raises(tb.Error, match=f"{name} of the player"):
        in_processes(write, body, body)


@pytest.mark.parametrize(
    "body, follows_order",
    [
        ("return list({m for m in p.legal})[0]", True),
        ("free = set(p.legal) - {'b2'}; return free.pop()", True),
        ("return max(set(p.legal), key=len)", True),
        ("return [m for m in KNOWN if m in p.legal]", True),
        ("return [*(dict.fromkeys(p.legal).keys() - ['b2'])][0]", True),
        ("return p.legal[hash(p.board[0]) % 2]", True),
        ("return sorted(set(p.legal) & KNOWN) or p.legal", False),
        ("seen = set(); seen.add(p.you); return p.legal[len(seen) - ('o' in seen)]", False),
        ("return [m for m in p.legal if m not in {'a1', 'b2'}]", False),
    ],
)
def test_only_some_uses_of_a_set_see_its_order(tmp_path, body, follows_order):
    source = f"KNOWN = {{'a1', 'b2'}}\ndef mine(p): {body}\n"
    (tmp_path / "a.py").write_text(source)
    names = {"__name__": "__main__"}
    exec(compile(source, str(tmp_path / "a.py"), "exec"), names)
    assert bool(json.loads(version("", names["mine"], {}))["set_order"]) == follows_order


def test_between_versions_of_python_the_source_decides():
    def mine(position):
        return position.legal

    shards = [shard(mine, index).to_dict() for index in range(1, 5)]
    parts = shards[1]["shard"]["plan"]["players"][0]["version"]["parts"]
    name = f"`{mine.__qualname__}`"
    parts[name] = "cpython-99:0 " + parts[name].split()[1]
    assert tb.merge(shards).rounds == 8
    parts[name] += "0"
    with pytest.raises(tb.Error, match="has changed"):
        tb.merge(shards)


def test_a_kaggle_function_needs_no_game():
    agent = tb.player(lambda observation: observation.board.index(0) % 7, style="kaggle")
    assert tb.match(agent, "random", rounds=1, moves=[3, 3]).game == "connect4"
