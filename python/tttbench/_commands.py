"""A function for each command."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable
from typing import Any

from ._adapter.errors import Error
from ._call import Call
from ._result import Result


def match(player: Any, /, *opponents: Any, **options: Any) -> Result:
    """Plays two players against each other from both sides; in DOMEMO, up to five.

    Some options: game, rounds, seed, exact, openings, random_openings, record, shard=(1, 4), and
    the gates min_score, min_win, max_lose and sprt=(0, 10). `tttbench match --help` has them all.
    """
    return Call("match", options).add_players(player, *opponents).run()


def tournament(*entrants: Any, **options: Any) -> Result:
    """Plays everyone against everyone, and rates them.

    Give players, a list of them, or a dict from labels to players; with none, the ladder plays.
    Some options: game, rounds, seed, exact, gauntlet=PLAYER, and players=FILE.
    """
    if isinstance(options.get("players"), (list, tuple, dict)):
        entrants += (options.pop("players"),)
    return Call("tournament", options).add_players(*entrants).run()


def audit(*players: Any, **options: Any) -> Result:
    """Finds out whether a player can be beaten, how, and where it errs.

    Some options: game, side, moves, against=PLAYER, sample, questions, seed, and the gates
    min_accuracy and require="never-loses", "optimal" or "no-blunders".
    `tttbench audit --help` has them all.
    Several players, a list or a dict of them, or "cs50:class/*.py" give a row for each in `audits`.
    """
    if isinstance(options.get("players"), (list, tuple, dict)):
        players += (options.pop("players"),)
    return Call("audit", options).add_players(*players).run()


def review(moves: Any = None, **options: Any) -> Result:
    """Values each move of a game, or of the games of file=FILE, and shows the mistakes.

    Some options: game, only, time.
    """
    call = Call("review", options)
    return call.add_words(None if moves is None else call.moves_text(moves)).run()


def check(file: str | os.PathLike[str] = "tttbench.toml", **options: Any) -> Result:
    """Runs the checks of a file. Some options: baseline, save_baseline, seed."""
    return Call("check", options).add_words(file).run(is_gate=True)


def solve(moves: Any = None, **options: Any) -> Result:
    """Finds the value of a position and a best move.

    `moves` is a text, a list or a `Position`. Some options: game, position, all, weak, file.
    """
    return Call("solve", {"moves": moves, **options}).run(is_gate="file" in options)


def analyze(player: Any, /, **options: Any) -> Result:
    """Shows a player's candidates in one position, beside the truth.

    Some options: game, moves, position, values, seed.
    """
    return Call("analyze", options).add_players(player).run()


def judge(moves: Any = None, **options: Any) -> Result:
    """Replays a game, or the games of file=FILE, and says or checks who won."""
    call = Call("judge", options)
    result = call.add_words(None if moves is None else call.moves_text(moves)).run()
    result._is_gate = '"expected": ' in result._texts["json"].replace('"expected": null', "")
    return result


def perft(depth: int, **options: Any) -> Result:
    """Counts the sequences of `depth` moves. Some options: game, moves, divide."""
    return Call("perft", options).add_words(depth).run()


def tree(**options: Any) -> Result:
    """Shows the first plies of the game tree, or with stats=True counts all of it.

    Some options: game, moves, depth, fold, values.
    """
    return Call("tree", options).run()


def policy(player: Any, /, **options: Any) -> Result:
    """Lists a player's moves in every position. Saved as CSV, "table:FILE" plays it."""
    return Call("policy", options).add_players(player).run()


def explore(*players: Any, **options: Any) -> Result:
    """Makes a page for playing the game and walking its tree, with these players as opponents.

    Some options: game, moves, depth.
    """
    return Call("explore", options).add_players(*players).run()


def merge(*shards: Any, **options: Any) -> Result:
    """Joins the shards of one match or tournament. Each is a result or a JSON file; a list will do.

    The options are the gates min_score, min_win and max_lose.
    """
    import tempfile

    is_list = (
        len(shards) == 1
        and isinstance(shards[0], Iterable)
        and not isinstance(shards[0], (str, dict, Result))
    )
    call = Call("merge", options)
    with tempfile.TemporaryDirectory() as folder:
        for number, shard in enumerate(shards[0] if is_list else shards, 1):
            path = os.path.join(folder, f"result {number}.json")
            if isinstance(shard, Result):
                shard.save(path)
            elif isinstance(shard, dict):
                with open(path, "w") as file:
                    json.dump(shard, file)
            call.add_words(path if isinstance(shard, (Result, dict)) else shard)
        try:
            return call.run()
        except Error as error:
            raise Error(str(error).replace(os.path.join(folder, ""), "")) from None
