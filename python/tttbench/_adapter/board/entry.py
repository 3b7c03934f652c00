"""Makes a player of a file with the style `board` or with none, or of a function in the package."""

from __future__ import annotations

import ast
import shlex
from typing import Any

from ..adapted import Adapted
from ..errors import WrongGame
from . import inference
from .choosing import Chooser
from .code import Function, Statements, last_name
from .evidence import Evidence, Program
from .examples import other_game
from .layout import Grid
from .pauses import skip_pauses
from .reading import pasted
from .shape import Board
from .trial import Setting as Setting
from .unreadable import OtherSize, Unreadable


def of_file(
    names: dict[str, Any], path: str, text: str, game: str, setting: Setting, is_settled: bool
) -> Adapted:
    """`text` is code, a function's name or empty. If `is_settled`, an earlier process wrote it."""
    program, prefix = Program(names, [], _grid(game, setting)), f"board:{path}:"
    skip_pauses(program.source)
    functions = program.source.functions.get(text.rpartition(".")[2], [])
    chooser = Chooser(program, setting, prefix)
    try:
        if text and not (functions and all(map(str.isidentifier, text.split(".")))):
            evidence = Evidence(Statements(text, names, prefix), program)
            if is_settled:
                return inference.declared_reading(evidence, evidence.code.declared).player()
            return inference.read(evidence, setting).player()
        if other := other_game(program.examples, program.source, program.grid):
            raise OtherSize(*other)
        return (chooser.read_named(functions[-1]) if text else chooser.read()).player()
    except Unreadable as refusal:
        offer = chooser.with_an_offer(refusal)
    protocol = None if text else _protocol(program, names, game)
    if not protocol:
        raise offer
    bot = pasted(None, f"{protocol}:python3 {shlex.quote(path)}")
    raise Unreadable(f"{offer}\nIf it is a bot, which reads requests, write:", [bot])


def _protocol(program: Program, names: dict[str, Any], game: str) -> str | None:
    """What a file may speak, to judge by how it reads its input. A person gets a prompt."""
    source = program.source
    attributes = (ast.unparse(it) for it in source.nodes if isinstance(it, ast.Attribute))
    if game.startswith("ultimate") and "input().split" in attributes:
        return "codingame"
    reads_requests = "json" in names or not source.functions
    return "cmd" if reads_requests and "stdin" in map(last_name, source.nodes) else None


def of_function(
    function: Any, arguments: dict[str, Any], shape: Board, game: str, setting: Setting
) -> Adapted:
    code = Function(function, arguments, shape)
    program = Program(code.namespace, code.roots, _grid(game, setting))
    return inference.read(Evidence(code, program), setting).player()


def _grid(game: str, setting: Setting) -> Grid:
    if game.startswith("domemo"):
        raise WrongGame(
            f"the style board does not play {game}, which has no board; use the style py"
        )
    return Grid.of(setting.after([]))
