"""Runs the top level of the user's files, and leaves out the statements that play a game.

Only running a statement shows whether it needs a person, so a file that needs none runs whole. A
game loop may have moved before it first asks. The file is then run again, up to that loop's start.
"""

from __future__ import annotations

import ast
import builtins
import traceback
from collections.abc import Iterator
from types import CodeType, TracebackType
from typing import Any, NamedTuple, NoReturn

from .effects import Effects
from .errors import AskedForInput, NeedsAPerson, UsedAStandIn
from .sources import SCOPES, SOURCES, Source, blocks, last_line, statements, users_frames
from .stand_ins import Listener

# The name by which the lines that we add to the user's code reach a `TopLevel`.
HOOK = "__tttbench__"
# A bare `except:` may catch this many refusals to give input, as when it sets a default.
MAX_CAUGHT = 20
LOOPS = (ast.While, ast.For)
# The file and the line of each frame, from a top-level statement inwards.
Stack = tuple[tuple[str, int], ...]


class LeftOut(NamedTuple):
    source: Source
    statement: ast.stmt
    # What it does, as in "asks for input".
    reason: str
    # The globals that the part which did not run would set or change.
    sets: frozenset[str]
    # The line at which it stopped, if that is in a function. What comes before has run.
    stopped_at: tuple[Source, int] | None = None


class TopLevel(Listener):
    def __init__(self) -> None:
        self.left_out: list[LeftOut] = []
        # The game loops that have been found, and what each does.
        self.loops: dict[Stack, str] = {}
        self._refusals = 0
        setattr(builtins, HOOK, self)

    def compile(self, source: Source) -> CodeType:
        try:
            tree = source.parse()
            self._add_hooks(source, tree)
            return compile(tree, source.file, "exec", dont_inherit=True)
        except RecursionError:
            # Python compiles a longer chain of `elif` from text than from a tree.
            return compile(source.text, source.file, "exec", dont_inherit=True)

    def _add_hooks(self, source: Source, tree: ast.Module) -> None:
        known = {stack[-1][1] for stack in self.loops if stack[-1][0] == source.file}
        # In a notebook, any cell may start with such an import.
        futures = [it for it in tree.body if getattr(it, "module", "") == "__future__"]
        start = tree.body[: ast.get_docstring(tree) is not None] + futures
        tree.body = [it for it in tree.body if it not in start]
        for block in list(_top_level_blocks(tree)):
            block[:] = [_code(f"with {HOOK}: pass", it, body=[it]) for it in block]
        for node in [tree, *statements(tree)]:
            for block in blocks(node):
                for index, it in enumerate(block):
                    if isinstance(it, LOOPS) and (_is_endless(it) or it.lineno in known):
                        hook = _code(f"{HOOK}.before_loop({_is_endless(it)})", it)
                        block[index] = _code("if 1: pass", it, body=[hook, it])
            handlers = getattr(node, "handlers", [])
            if isinstance(node, ast.Try) and any(map(_catches_everything, handlers)):
                added = _code(f"try: pass\nexcept {HOOK}.uncatchable: raise", handlers[0])
                handlers.insert(0, added.handlers[0])
        tree.body[:0] = start

    def refuse_input(self, prompt: object = "", stream: object = None) -> NoReturn:
        self._refusals += 1
        raise AskedForInput("asks for input")

    @property
    def uncatchable(self) -> tuple[type, ...]:
        return (NeedsAPerson,) if self._refusals > MAX_CAUGHT else (GameLoop, UsedAStandIn)

    def before_loop(self, is_endless: bool) -> None:
        stack = _stack()
        if stack in self.loops:
            raise GameLoop(self.loops[stack])
        if stack and is_endless and not any(map(_may_catch, _around(stack))):
            raise GameLoop("loops for ever")

    def polled(self, is_sure: bool) -> None:
        stack = _stack()
        if _is_in_a_game_loop(stack) and (is_sure or _is_in_a_game_loop(stack[-1:])):
            raise GameLoop("waits for clicks")

    def main_loop(self) -> None:
        """Returns, as if the window had been closed, so that a constructor can finish."""
        if stack := _stack():
            self._leave_out(stack, "waits for clicks", has_effects=False)

    def __enter__(self) -> None:
        pass

    def __exit__(self, _: object, error: BaseException | None, trace: TracebackType | None) -> bool:
        """Ends a top-level statement, and says whether to go on in spite of its error."""
        self._refusals = 0
        if error is None:
            return False
        places = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(trace)]
        stack = tuple(it for it in places if it[0] in SOURCES)
        if isinstance(error, NeedsAPerson):
            loop = _outermost_loop(stack)
            if loop and isinstance(error, UsedAStandIn) and not _is_in_a_game_loop(stack):
                # The loop may be training, so leaving it out would give another player.
                return False
            if loop:
                self.loops.setdefault(loop, str(error))
            self._leave_out(loop or stack, str(error))
            return True
        if self._follows_from_left_out(error, stack):
            self._leave_out(stack, "exits" if isinstance(error, SystemExit) else "depends on that")
            return True
        return False

    def _follows_from_left_out(self, error: BaseException, stack: Stack) -> bool:
        if not self.left_out or isinstance(error, (ImportError, SyntaxError, OSError)):
            return False
        if isinstance(error, (NameError, SystemExit)):
            return True
        reads = Effects(SOURCES[stack[0][0]].tree, [_statement(*stack[0])]).reads
        return isinstance(error, Exception) and any(reads & it.sets for it in self.left_out)

    def _leave_out(self, stack: Stack, reason: str, has_effects: bool = True) -> None:
        source, statement = SOURCES[stack[0][0]], _statement(*stack[0])
        sets = Effects(source.tree, [statement] * has_effects).sets
        inner = (SOURCES[stack[-1][0]], stack[-1][1]) if len(stack) > 1 else None
        self.left_out.append(LeftOut(source, statement, reason, frozenset(sets), inner))


class GameLoop(NeedsAPerson):
    """A loop that would never end."""


def _code(text: str, at: Any, **parts: Any) -> Any:
    """A statement that has the line of `at`."""
    statement = ast.parse(text).body[0]
    for node in ast.walk(statement):
        vars(node).update(lineno=at.lineno, end_lineno=at.lineno, col_offset=0, end_col_offset=0)
    vars(statement).update(parts)
    return statement


def _stack() -> Stack:
    return tuple((it.f_code.co_filename, it.f_lineno) for it in users_frames())


def _around(stack: Stack) -> list[ast.stmt]:
    return [it for file, line in stack for it in SOURCES[file].around(line)]


def _top_level_blocks(node: ast.AST) -> Iterator[list[ast.stmt]]:
    """The parts of an `if` or a `try` are left out one by one, unless the `try` may mend them."""
    for block in blocks(node):
        yield block
        for it in block:
            is_mended = any(map(_catches_everything, getattr(it, "handlers", [])))
            if not (isinstance(it, (*SCOPES, *LOOPS)) or is_mended):
                yield from _top_level_blocks(it)


def _statement(file: str, line: int) -> ast.stmt:
    """The top-level statement that holds a line. A decorator is above its statement's first."""
    below = [it for block in _top_level_blocks(SOURCES[file].tree) for it in block]
    below = [it for it in below if line <= last_line(it)]
    return next((it for it in reversed(below) if it.lineno <= line), below[0])


def _outermost_loop(stack: Stack) -> Stack:
    for depth, (file, line) in enumerate(stack):
        for it in SOURCES[file].around(line):
            if isinstance(it, LOOPS):
                return (*stack[:depth], (file, it.lineno))
    return ()


def _is_in_a_game_loop(stack: Stack) -> bool:
    """A `while` that is not part of a fixed number of rounds, as in training."""
    for it in _around(stack):
        if isinstance(it, ast.While):
            return True
        if isinstance(it, ast.For) and "range(" in ast.unparse(it.iter):
            return False
    return False


def _is_endless(loop: ast.stmt) -> bool:
    """Whether only an exception can end it."""
    test = getattr(loop, "test", None)
    if not (isinstance(test, ast.Constant) and test.value):
        return False
    inner_elses = [it for it in statements(loop, LOOPS) if isinstance(it, LOOPS) and it.orelse]
    own = statements(loop, LOOPS) + [it for inner in inner_elses for it in statements(inner)]
    return not any(isinstance(it, ast.Break) for it in own) and not any(
        isinstance(it, (ast.Return, ast.Yield, ast.YieldFrom, ast.Await)) for it in ast.walk(loop)
    )


def _catches_everything(handler: ast.ExceptHandler) -> bool:
    return handler.type is None or "BaseException" in ast.unparse(handler.type)


def _may_catch(statement: ast.stmt) -> bool:
    """Whether it may catch an exception of the code inside it. Nobody presses Ctrl-C."""
    kinds = [getattr(it.type, "id", "") for it in getattr(statement, "handlers", [])]
    return isinstance(statement, ast.With) or any(it != "KeyboardInterrupt" for it in kinds)


def is_in_a_try(file: str, line: int) -> bool:
    return any(map(_may_catch, SOURCES[file].around(line)))
