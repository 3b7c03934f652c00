"""Players in files, and the examples. The Rust tests have the mistakes that a file can hold."""

# ruff: noqa: E501

import runpy
import sys
from pathlib import Path

import pytest

import tttbench as tb

EXAMPLES = Path(__file__).parents[2] / "examples"
SOURCES = {
    "py": "def play(position): return random.choice([m for m in position.legal if position.play(m).result] or position.legal)",
    "cs50": "def play(board): return random.choice([(r, c) for r in range(3) for c in range(3) if not board[r][c]])",
    "series": "def play(mb): return random.choice(mb.calc_legal_moves())",
    "kaggle": "def play(obs): return random.choice([c for c in range(7) if not obs.board[c]])",
    "pettingzoo": "import numpy\ndef play(obs): return numpy.random.choice(obs['action_mask'].nonzero()[0])",
    "openspiel": "class Bot:\n def step(self, state): return random.choice(state.legal_actions())\nplay = Bot()",
}  # fmt: skip


@pytest.mark.parametrize("style", SOURCES)
def test_a_file_plays_the_games_of_its_function(style, write):
    write("mine.py", "import random\n" + SOURCES[style])
    function = tb.player(runpy.run_path("mine.py")["play"], style)
    options = {"game": "connect4" if style == "kaggle" else "ttt", "rounds": 100, "seed": 1}
    own = tb.match({"a": function}, "random", **options)
    assert own == tb.match({"a": f"{style}:mine.py:play"}, "random", **options)
    assert ("\nx  " in str(own).split("\no  ")[0]) == (style == "cs50")


LOOKS_AHEAD = """
import random, sys, zlib
sys.modules["_tttbench.remote"].MAX_KEPT_BYTES = {kept}

def choose(position):
    assert type(position).__module__ == {module!r}
    seen, at = [], position
    for _ in range(6):
        if at.result:
            break
        after = [{play}(move) for move in random.sample(at.legal, min(3, len(at.legal)))]
        at = {play}(random.choice(at.actions))
        for it in after:
            seen += [it.you, it.result, it == at, getattr(it, random.choice(["board", "legal", "moves"]))]
        seen += [(it, str(it)) for it in set(after)]
    return position.legal[zlib.crc32(repr(seen).encode()) % len(position.legal)]
"""
# A file gets the package's positions if its code has the name `play`, and otherwise remote ones.
KINDS = {"tttbench": "at.play", "_tttbench.remote": "getattr(at, 'play')"}
WITHOUT_THE_PACKAGE = 'sys.modules["_tttbench.serve"]._watcher = lambda path: None'


@pytest.mark.parametrize(
    ("game", "kept"),
    [("ttt", 10**9), ("connect4", 5000), ("reversi:4", 10**9), ("ultimate", 0), ("gomoku:7", 10**9)],
)  # fmt: skip
def test_a_file_that_looks_ahead_sees_the_same_in_both_kinds_of_position(game, kept, write):
    def games(module):
        write("mine.py", LOOKS_AHEAD.format(kept=kept, module=module, play=KINDS[module]))
        options = {"game": game, "rounds": 2, "seed": 1, "threads": 1, "record": f"{module}.jsonl"}
        assert not tb.match("py:mine.py", "random", **options).forfeits
        return Path(options["record"]).read_text().splitlines()[1:]

    own, remote = map(games, KINDS)
    assert own and own == remote


@pytest.mark.parametrize(
    "game", ["ttt", "mnk:1,5,2", "mnk:5,2,2", "mnk:6,4,3", "connect4", "connect4:5,4,3"]
)
def test_a_file_without_the_package_plays_k_in_a_row_by_the_same_rules(game, write):
    def games(module, play):
        source = LOOKS_AHEAD.format(kept=10**9, module=module, play=play)
        write("mine.py", f"{source}\n{WITHOUT_THE_PACKAGE}")
        options = {"game": game, "rounds": 10, "seed": 1, "threads": 1, "record": f"{module}.jsonl"}
        assert not tb.match("py:mine.py:choose", "random", **options).forfeits
        return Path(options["record"]).read_text().splitlines()[1:]

    own = games("_tttbench.in_a_row", "at.play")
    assert own and own == games("_tttbench.remote", KINDS["_tttbench.remote"])


@pytest.mark.parametrize("read", ["result", "moves", "seed"])
def test_what_a_file_reads_of_the_packages_positions_is_noticed(read, write):
    def audit(play):
        # With `id`, neither is self-contained, so both get the same questions.
        write("mine.py", f"def choose(at): id({play}(at.legal[0]).{read}); return at.legal")
        return tb.audit("py:mine.py", moves="a1 b1 c1 b2 a2", threads=1)

    own, remote = map(audit, KINDS.values())
    assert own == remote and (own.method == "estimated") == (read == "seed")


def test_the_command_uses_the_python_that_it_is_installed_in(write, command):
    write(
        "mine.py",
        f"import sys\nassert sys.executable == {sys.executable!r}\n"
        + SOURCES["series"].replace("random.choice", "min"),
    )
    assert command("match", "series:mine.py", "ai2", "-n", "1").returncode == 0
    assert command("match", "series:none.py", "ai2").returncode == 2


def test_shards_under_dask_merge_into_the_identical_result():
    from distributed import Client, LocalCluster

    example = runpy.run_path(str(EXAMPLES / "dask_shards.py"))
    with LocalCluster(n_workers=2, threads_per_worker=1, dashboard_address=None) as cluster:
        with Client(cluster) as client:
            merged = example["play_on"](client)
            assert len(client.nthreads()) == 2
    assert merged == example["play"](None) and merged.rounds == example["ROUNDS"]


def test_the_notebook_runs_and_draws_boards():
    import nbclient
    import nbformat

    notebook = nbclient.execute(nbformat.read(EXAMPLES / "connect4.ipynb", 4))
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert any("<svg" in output.get("data", {}).get("text/html", "") for output in outputs)


def test_a_file_that_imports_the_package_gets_its_positions(write):
    source = "import functools, tttbench as tb\n@functools.cache\ndef play(it): return {tb.position(): 'b2'}[it]"
    write("book.py", source)
    assert tb.analyze("py:book.py").candidates == ["b2"]


def test_a_file_that_looks_ahead_may_hide_a_module_that_the_package_needs(write):
    write("dataclasses.py", "def choose(at): return [it for it in at.legal if at.play(it)]")
    assert not tb.match("py:dataclasses.py", "random", rounds=1).forfeits
