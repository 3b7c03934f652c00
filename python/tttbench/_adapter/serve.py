"""Answers the requests of the tttbench command for the function of a `STYLE:FILE` player.

The other end of this protocol is `crates/runner/src/engines/python`.
"""

from __future__ import annotations

import json
import os
import sys
import threading
import traceback
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from time import monotonic, time
from types import SimpleNamespace
from typing import Any

from . import loading, styles
from .asking import Asker
from .errors import BadReturn, Mistake, WrongGame
from .generators import Generators, ImportWatch
from .reach import Reach
from .remote import Link
from .replies import has_named_moves, reply, weights

# The share of the startup time after which we report what the file is busy with.
PATIENCE = 0.9
# Seconds that the file gets even if Python was slow to start.
MIN_PATIENCE = 0.2
# In seconds. Reporting every quick rerun would take longer than the runs themselves.
MIN_BETWEEN_RERUNS = 0.02
# If starting a game takes more seconds than this, the player's clock starts after it.
MIN_UNCHARGED = 0.0005
# `json.dumps` and `json.loads` take twice as long for a short line.
ENCODE, DECODE = json.JSONEncoder().encode, json.JSONDecoder().raw_decode


class Channel:
    """Takes standard input and output for itself, so that the user's code cannot disturb them."""

    def __init__(self) -> None:
        # tttbench sends no more input until this line has been answered.
        self.order = json.loads(sys.stdin.buffer.readline())
        self._requests, self._replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        self._process, self._last_sent = os.getpid(), 0.0

    def send(self, kind: str, content: Any) -> None:
        if os.getpid() != self._process:
            # The user's code has forked, and only the original process may answer.
            os._exit(0)
        self._replies.write(f'{{"{kind}": {ENCODE(content)}}}\n'.encode())
        self._replies.flush()
        self._last_sent = monotonic()

    def receive(self) -> Any:
        line = self._requests.readline()
        return DECODE(line.decode())[0] if line else None

    def before_rerun(self) -> None:
        if monotonic() - self._last_sent > MIN_BETWEEN_RERUNS:
            self.send("again", None)

    def report(self, error: BaseException, is_loading: bool) -> None:
        if isinstance(error, WrongGame):
            return self.send(error.kind, _encodable(str(error)))
        mistake = error if isinstance(error, Mistake) else loading.explain(error, is_loading)
        kind = "bad_return" if isinstance(error, BadReturn) else "exception"
        self.send(kind, {"what": _encodable(mistake.what), "hint": _encodable(mistake.hint)})


def serve() -> None:
    with Generators().installed() as generators:
        _serve(Channel(), generators)


def _serve(channel: Channel, generators: Generators) -> None:
    link = Link(channel.send, channel.receive, channel.order.pop("shape"))
    impatient_at = channel.order.pop("since") + PATIENCE * channel.order["seconds"]
    watchdog = threading.Timer(max(impatient_at - time(), MIN_PATIENCE), _report_busy, [channel])
    watchdog.start()
    try:
        asker = _start(channel, link, generators, watchdog.cancel, **channel.order)
    except BaseException as error:
        return channel.report(error, is_loading=True)
    finally:
        watchdog.cancel()
    channel.send("reply", "")

    for request, (need, game, move, asker.player.times) in iter(channel.receive, None):
        (position, seed), began = _position(request, link, asker), monotonic()
        try:
            if need is None:
                asker.end_game(position, game)
                channel.send("reply", "")
                continue
            asker.begin_game(game)
            if monotonic() - began > MIN_UNCHARGED:
                channel.send("again", None)
            found = weights(asker.answer(position, need, seed, game, move), position)
        except BaseException as error:
            link.pass_on_notes()
            channel.report(error, is_loading=False)
        else:
            link.pass_on_notes()
            channel.send("reply", reply(found))


def _position(request: Any, link: Link, asker: Asker) -> tuple[Any, int]:
    """The position of a request, and its seed. Only a game with a grid has a list for a request."""
    if type(request) is dict:
        seed = request["seed"]
        if "board" not in request:
            return SimpleNamespace(**request), seed
        from .games import remote

        return remote.Position(link, request, request["moves"], seed), seed
    fields, seed, _ = request
    native = getattr(sys.modules.get("tttbench"), "_native", None)
    if native is None:
        return link.position(fields, seed), seed
    text, *_, moves = fields
    game, text = link.shape["game"], text if moves is None else moves
    position = native.read_position(game, text, seed)
    if link.watcher:
        return link.watcher.watch(position, is_like_remote=True), seed
    # The file uses the package, so it gets positions that equal those that it makes itself.
    link.note("history")
    if "seed" in asker.reach.names.read:
        link.note("random")
    return position, seed


def _watcher(path: list[str]) -> Any:
    """Imports the package from this path, which lacks the user's folders."""
    sys.path, before = path, sys.path
    try:
        return import_module("tttbench._native").Watcher()
    except (ImportError, AttributeError):
        # A module of the user's has the name of a standard one that the package needs.
        return None
    finally:
        sys.path = before


def _start(
    channel: Channel,
    link: Link,
    generators: Generators,
    on_loaded: Callable[[], None],
    *,
    style: str,
    path: list[int],
    call: str,
    game: str,
    package: str | None,
    rules: dict[str, Any] | None = None,
    in_its_folder: bool,
    seed: int,
    seconds: float,
    settled: list[str] | None,
    marks_runs: bool = False,
) -> Asker:
    """The style of a bare file is "auto". `settled` is from a process that has read it already.

    `package` is the folder that has the Python package, if tttbench runs from that.
    """
    style, call = settled or (style, call)
    own, standard_path = None, list(sys.path)
    if has_named_moves(game):
        from .games.player_files import OwnGame

        own = OwnGame(game, rules, generators)
    elif style in ("auto", "board"):
        # Before the user's folder is on the path, where a file may hide a standard module.
        from .board import entry, frameworks
    watch = ImportWatch(generators, seed)
    file = os.fsdecode(bytes(path))
    loaded = own.loaded_from(file) if own else None
    loaded = loaded or loading.load(Path(file), in_its_folder, style, watch.start)
    is_bare = style == "auto" and not own
    if is_bare:
        style, call = frameworks.style_of(loaded.names, file, call)
    if own:
        player = own.player(loaded.names, Path(file), style, call)
    elif style == "board":
        # The probes draw random numbers too, and have a time limit of their own.
        has_drawn = watch.finish(Reach(loaded.names.values()).generators)
        on_loaded()
        setting = entry.Setting(link.position_after, generators, channel.before_rerun, seconds / 2)
        player = entry.of_file(loaded.names, file, call, game, setting, bool(settled))
    else:
        player = styles.adapt(style, *loading.find(loaded.names, Path(file), style, call), game)
        if is_bare:
            player.reading, player.settled = frameworks.reading(style, file, call), [style, call]
    player.path = os.path.abspath(Path(file).name) if in_its_folder else file
    asker = Asker(player, generators, link.note, channel.before_rerun)
    asker.marks_runs = marks_runs
    if has_drawn if style == "board" else watch.finish(asker.own_generators):
        link.note("random_import")
    looks_ahead = style == "py" and link.shape and "play" in asker.reach.names.mentioned
    if looks_ahead and package and not {"tttbench"} & {*sys.modules, *asker.reach.names.imported}:
        link.watcher = _watcher([package, *standard_path])
    if looks_ahead and link.shape["in_a_row"]:
        from .in_a_row import positions

        link.position = positions(link)
    if player.reading and not settled:
        reading = {
            key: _encodable(it) if type(it) is str else it for key, it in player.reading.items()
        }
        channel.send("read", [reading, player.settled])
    read = asker.reach.names.globals - player.supplied
    loaded.report(lambda note: channel.send("loaded", _encodable(note)), read)
    return asker


def _report_busy(channel: Channel) -> None:
    frame = sys._current_frames()[threading.main_thread().ident or 0]
    what = "importing it does not end" + loading.places(traceback.extract_stack(frame))
    hint = f"{loading.GUARD}; if it only needs longer, raise --startup-time"
    channel.report(Mistake(what, hint), is_loading=True)


def _encodable(text: str) -> str:
    """Cut to fit a line of the protocol."""
    return text[:4000].encode(errors="replace").decode()
