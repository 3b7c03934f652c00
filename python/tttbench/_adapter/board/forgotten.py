"""Finds variables that an AI reads, and that only its own game would keep up to date."""

from __future__ import annotations

import ast
import builtins
import contextlib
import itertools
from collections.abc import Iterator
from types import ModuleType, SimpleNamespace
from typing import Any, NamedTuple

from .code import Statements, last_name
from .evidence import Evidence
from .global_board import texts
from .marks import Marks
from .shape import is_same, literal
from .source import UNKNOWN, Scope, is_mark, parameters, written
from .words import AI, ENDING, HUMAN, RUNNING, TALLY, TURN, is_mark_of, is_turn, words


class Forgotten(NamedTuple):
    # As the player's code would write it: `turn`, or `game.turn`.
    name: str
    # The file and line that would set it.
    place: str
    # What it should be set to, where that is clear.
    cure: str | None
    # The constant that this line gives it, if it is a setting. The line may not always run.
    setting: str | None = None
    # The value that such a setting has without that line.
    default: Any = None
    # The call of `replay` that would keep it up to date, if a method with an argument sets it.
    replay: str | None = None


def forgotten(evidence: Evidence) -> list[Forgotten]:
    code, source = evidence.code, evidence.source
    board = evidence.global_board.name if evidence.global_board else None
    known = {path[-1] for path in code.targets} | {board} | _set_at_once(evidence)
    objects, replayed = owners(evidence), _set_by_replay(evidence)
    read = {
        it.attr
        for function in evidence.functions
        for it in ast.walk(function)
        if isinstance(it, ast.Attribute)
        and isinstance(it.ctx, ast.Load)
        and function.name != "__init__"
    } | code.attributes
    found: dict[str, Forgotten | None] = {}
    for variable, is_assigned in _writes_of_the_game(evidence):
        name = last_name(variable)
        if name in known:
            continue
        if isinstance(variable, ast.Name):
            if name not in evidence.globals or source.home(variable) is not None:
                continue
            value = evidence.globals[name].get(name, UNKNOWN)
            if value is UNKNOWN and (
                hasattr(builtins, name) or name in evidence.reach.names.assigned
            ):
                continue
        else:
            owner = _owner(evidence, variable, objects)
            holder = variable.value
            module = getattr(source.loaded_value(holder), "__dict__", {})
            if module is evidence.globals.get(name):
                # As in `ai.DEPTH = 5`, where the module `ai` reads `DEPTH`.
                name, value = ast.unparse(variable), evidence.globals[name].get(name, UNKNOWN)
            elif name in replayed or name not in read or name not in evidence.reach.names.read:
                continue
            elif owner:
                name, value = f"{objects[owner]}.{name}", _first_value(evidence, owner, name)
            elif _holds_settings(evidence, holder):
                value = getattr(evidence.globals[holder.id][holder.id], name, UNKNOWN)
                name = ast.unparse(variable)
            else:
                continue
        if not (is_assigned and _resets(evidence, variable, value)) and not found.get(name):
            judged = _judged(evidence, name, variable, value)
            found[name] = judged and judged._replace(replay=_replay_for(evidence, variable))
    return [it for it in found.values() if it]


def _replay_for(evidence: Evidence, variable: Any) -> str | None:
    owner, method = evidence.source.class_of(variable), evidence.source.scope(variable)
    if owner and isinstance(method, ast.FunctionDef) and len(parameters(method)) == 2:
        return f"replay({owner.name}(), {method.name!r})"
    return None


def _set_by_replay(evidence: Evidence) -> set[str]:
    """The attributes that the methods which `replay` calls may write."""
    code, source = evidence.code, evidence.source
    methods = source.named(code.replayed_by) - _constructors(evidence)
    nodes = (it for method in methods | source.reached(methods) for it in ast.walk(method))
    return {last_name(it) for it in map(written, nodes) if it}


def _holds_settings(evidence: Evidence, node: ast.expr) -> bool:
    """Whether it is a global such as `config`, which is no object of the file's own classes."""
    if not isinstance(node, ast.Name) or evidence.source.home(node) is not None:
        return False
    value = evidence.globals.get(node.id, {}).get(node.id)
    return isinstance(value, (type, ModuleType, SimpleNamespace))


def _judged(evidence: Evidence, name: str, variable: Any, value: Any) -> Forgotten | None:
    source, last = evidence.source, last_name(variable)
    place, own = source.place(variable), words(last)
    values = source.values(variable)
    is_unset = value is UNKNOWN or value is None or is_same(value, "")
    is_known = bool(values) and UNKNOWN not in values
    if is_mark_of(last, AI) or is_mark_of(last, HUMAN):
        marks = [it for it in values if it is not None and not is_same(it, "")]
        is_for_squares = all(it is UNKNOWN or is_mark(it) and type(it) is not bool for it in marks)
        if is_for_squares and is_unset and marks:
            cure = "me" if is_mark_of(last, AI) else "opponent"
            return Forgotten(name, place, literal(marks[0]) if is_known and not marks[1:] else cure)
        if is_for_squares and _may_keep(evidence, variable, value):
            if Marks(evidence).reaches_a_square(last):
                return None
    if value is UNKNOWN:
        return Forgotten(name, place, literal(values[0]) if is_known and len(values) == 1 else None)
    if is_turn(last) and type(value) is not bool:
        is_two = len([it for it in values if it is not UNKNOWN]) == 2
        is_text = all(isinstance(it, str) or it is UNKNOWN or it is None for it in values)
        return Forgotten(name, place, "me" if is_two and is_text else None)
    if texts(value) is not value and not is_same(texts(value), value):
        return None
    is_counted = isinstance(source.parents[variable], ast.AugAssign)
    if is_mark(value) and own & TALLY and is_counted and not _depends_on(evidence, last):
        return None
    if is_mark(value) and own - {"game", "is", "has"} <= ENDING | RUNNING and own - {"game"}:
        if bool(value) == bool(own & RUNNING) and not _comes_first(evidence, variable):
            return None
    assigned = source.assigned(variable)
    with contextlib.suppress(ValueError, TypeError):
        if assigned and not own & TURN and not isinstance(assigned, (ast.List, ast.Dict)):
            return Forgotten(name, place, None, repr(ast.literal_eval(assigned)), value)
    return Forgotten(name, place, None)


def _is_conditional(evidence: Evidence, node: ast.AST) -> bool:
    """Whether it is in a branch of an `if` that the AI may play without."""
    above = list(evidence.source.ancestors(node))
    return any(
        not _called_by(evidence, list(evidence.source.block(child))) & evidence.entries
        for child, it in zip(above, above[1:])
        if isinstance(it, ast.If) and isinstance(child, ast.stmt)
        if "__name__" not in ast.unparse(it.test)
    )


def _may_keep(evidence: Evidence, variable: Any, default: Any) -> bool:
    """Whether some game is played with the default in spite of this assignment, as in a menu."""
    assigned = evidence.source.assigned(variable)
    values = evidence.source.values(assigned) if assigned else [UNKNOWN]
    is_a_choice = any(it is UNKNOWN or is_same(it, default) for it in values)
    return is_a_choice or _is_conditional(evidence, variable)


def _comes_first(evidence: Evidence, variable: Any) -> bool:
    """Whether it is given a constant that the AI may then see, unlike the result of a game."""
    source = evidence.source
    assigned = source.assigned(variable)
    if assigned is None or UNKNOWN in source.values(assigned):
        return False
    is_in_a_loop = any(isinstance(it, (ast.While, ast.For)) for it in source.ancestors(variable))
    may_be_chosen = words(last_name(variable)) & {"result", "status"} and not is_in_a_loop
    if _is_conditional(evidence, variable) and not may_be_chosen:
        return False
    return bool(_called_by(evidence, source.statements_from(variable)) & evidence.entries)


def _depends_on(evidence: Evidence, name: str) -> bool:
    """Whether the AI does more with a variable than to show it."""
    source = evidence.source
    return any(
        last_name(it) == name
        and isinstance(getattr(it, "ctx", None), ast.Load)
        and not any(
            isinstance(up, ast.JoinedStr) or last_name(up) in ("print", "str", "format")
            for up in source.ancestors(it)
        )
        for function in evidence.functions
        for it in ast.walk(function)
    )


def _set_at_once(evidence: Evidence) -> set[str]:
    """What the called functions assign before they do anything else, as glue does."""
    leading = (ast.Assign, ast.Global, ast.Import, ast.ImportFrom)
    found = set()
    for function in evidence.entries:
        body = function.body[ast.get_docstring(function) is not None :]
        loaded: set[str] = set()
        for statement in itertools.takewhile(lambda it: isinstance(it, leading), body):
            if isinstance(statement, ast.Assign) and function.name != "__init__":
                nodes = list(ast.walk(statement.value))
                loaded |= set(map(last_name, nodes))
                called = evidence.source.named(map(last_name, nodes)) - _constructors(evidence)
                loaded |= evidence.source.mentions(called | evidence.source.reached(called))
                stored = (
                    it for target in statement.targets for it in getattr(target, "elts", [target])
                )
                found |= set(map(last_name, stored)) - loaded
    return found


def _constructors(evidence: Evidence) -> set[ast.FunctionDef]:
    return set(evidence.source.functions.get("__init__", []))


def owners(evidence: Evidence) -> dict[ast.ClassDef, str]:
    """The classes of the objects that the code makes or names, each with a name for its object."""
    source, code = evidence.source, evidence.code
    names = {name: name + "()" for name in code.calls - code.made_for_each}
    objects = {"self": getattr(code.roots[0], "__self__", None)}
    objects.update({name: it.get(name) for name, it in evidence.globals.items()})
    names.update({type(it).__name__: name for name, it in objects.items()})
    names.update(code.objects)
    for name, variable in list(names.items()):
        # An object that holds the board may be an attribute of another.
        for node in ast.walk(source.classes[name]) if name in source.classes else ():
            if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
                made = source.assigned(node)
                if isinstance(made, ast.Call):
                    names.setdefault(last_name(made), f"{variable}.{node.attr}")
    return {source.classes[name]: it for name, it in names.items() if name in source.classes}


def _owner(
    evidence: Evidence, variable: Any, objects: dict[ast.ClassDef, str]
) -> ast.ClassDef | None:
    if last_name(variable.value) == "self":
        owner = evidence.source.class_of(variable)
        return owner if owner in objects else None
    homes = map(evidence.source.class_of, evidence.source.stores(variable))
    return next((it for it in homes if it in objects), None)


def _first_value(evidence: Evidence, owner: ast.ClassDef, name: str) -> Any:
    """What a new object has in an attribute. A list stands for anything that is no literal."""
    source = evidence.source
    stores = [it for it in source.stores_named(name) if source.class_of(it) is owner]
    stores.sort(key=lambda it: getattr(source.scope(it), "name", "__init__") != "__init__")
    value = source.assigned(stores[0]) if stores else None
    values = source.values(value) if value else []
    return values[0] if len(values) == 1 and values[0] is not UNKNOWN else []


def _resets(evidence: Evidence, variable: Any, value: Any) -> bool:
    """Whether an assignment only starts a new game."""
    source = evidence.source
    assigned = source.assigned(variable)
    if assigned is None or value is UNKNOWN:
        return False
    first = source.assigned(source.stores(variable)[0])
    has_words_of_the_first = first is not None and ast.unparse(first) == ast.unparse(assigned)
    if isinstance(variable, ast.Attribute) and not is_mark(value):
        return has_words_of_the_first
    try:
        return is_same(ast.literal_eval(assigned), value)
    except (ValueError, TypeError):
        is_again = has_words_of_the_first and first is not assigned and not is_mark(value)
        return is_again or source.values(assigned) == [value] and is_mark(value)


def _writes_of_the_game(evidence: Evidence) -> Iterator[tuple[Any, bool]]:
    """Each variable that the program writes between its AI's turns, and whether it assigns it."""
    source = evidence.source
    played, setting_up = _top_level(evidence)
    others = source.all_functions - evidence.functions
    others = {it for it in others - setting_up if it.name != "__init__"}
    others |= source.named(last_name(it) for it in played)
    # A click's handler is only mentioned by a constructor, which does not make it the AI's.
    called = _called_by(evidence, list(evidence.entries))
    others |= {it for it in evidence.functions - called - setting_up if it.name != "__init__"}
    others -= evidence.entries
    others |= source.reached(others, avoiding=evidence.entries)
    for node in source.nodes:
        scope = source.scope(node)
        if scope and scope.name == "__init__":
            # The constructor of a window may give its AI a setting.
            is_played = scope not in evidence.functions and isinstance(node, ast.Attribute)
            is_played = is_played and last_name(node.value) != "self"
        else:
            is_played = node in played or scope in others
        if is_played and (variable := written(node)):
            yield variable, variable is node


def _top_level(evidence: Evidence) -> tuple[set[ast.AST], set[ast.FunctionDef]]:
    """The nodes at the top level that play a game, and the functions that only prepare one."""
    source = evidence.source
    played: set[ast.AST] = set()
    preparing: list[ast.AST] = list(_constructors(evidence))
    for statement in source.top_level():
        nodes = list(ast.walk(statement))
        is_guarded = isinstance(statement, ast.If) and "__name__" in ast.unparse(statement.test)
        scopes: list[Scope] = list(source.named(map(last_name, nodes)))
        needs_a_person = any(map(source.asks_for_input, scopes)) or "input" in map(last_name, nodes)
        # In the package, the top level is the user's script, and it has run.
        if isinstance(evidence.code, Statements) and (
            is_guarded or needs_a_person or any(isinstance(it, ast.While) for it in nodes)
        ):
            played.update(nodes)
        else:
            preparing.append(statement)
    return played, _called_by(evidence, preparing)


def _called_by(evidence: Evidence, starts: list[Any]) -> set[ast.FunctionDef]:
    """The functions that run with these, unlike those that a button only keeps for later."""
    source = evidence.source
    found: set[ast.FunctionDef] = set()
    while starts:
        calls = (it for start in starts for it in ast.walk(start) if isinstance(it, ast.Call))
        names = [last_name(it.func) for it in calls if not _is_for_later(evidence, it)]
        starts = list(source.named(names) - found)
        found.update(starts)
    return found


def _is_for_later(evidence: Evidence, call: ast.Call) -> bool:
    above = list(evidence.source.ancestors(call))
    return any(
        isinstance(it, ast.Lambda) and getattr(parent, "arg", None) != "key"
        for it, parent in zip(above, above[1:])
    )
