"""Loads a user's file and finds the function in it, with messages that a beginner can act on."""

from __future__ import annotations

import ast
import builtins
import codecs
import os
import sys
import traceback
from collections.abc import Iterable
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_loader
from pathlib import Path
from typing import Any, NoReturn

from .errors import Mistake
from .openspiel import is_agent

FRAMES_SHOWN = 4
NAMES_SHOWN = 20
DEFAULT_NAMES = {"cs50": "minimax", "series": "ai", "pettingzoo": "policy"}
GUARD = 'put the code that plays a game under `if __name__ == "__main__":`'
# By byte order mark. UTF-32 comes first, since its mark may start with the mark of UTF-16.
UNREADABLE_ENCODINGS = {
    codecs.BOM_UTF32_LE: "UTF-32",
    codecs.BOM_UTF32_BE: "UTF-32",
    codecs.BOM_UTF16_LE: "UTF-16",
    codecs.BOM_UTF16_BE: "UTF-16",
}


class AskedForInput(BaseException):
    """Not an Exception, since a loop that asks for input again would catch that."""


def refuse_input(prompt: object = "") -> NoReturn:
    raise AskedForInput


def load(path: Path, in_its_folder: bool) -> dict[str, Any]:
    """Runs the file as a module, and gives its names."""
    builtins.input = refuse_input
    sys.argv, sys.dont_write_bytecode = [str(path)], True
    sys.path.insert(0, str(path.resolve().parent))
    sys.path.append(str(Path.cwd()))
    if in_its_folder:
        os.chdir(path.parent)
        path = Path(path.name)
    start = path.read_bytes()[:4]
    for mark, encoding in UNREADABLE_ENCODINGS.items():
        if start.startswith(mark):
            what = f"{path.name} is saved as {encoding}, which Python cannot read"
            raise Mistake(what, "save it as UTF-8")
    name = "submission" if path.stem in sys.modules else path.stem
    loader = SourceFileLoader(name, str(path))
    spec = spec_from_loader(name, loader)
    assert spec is not None
    module = sys.modules[name] = module_from_spec(spec)
    loader.exec_module(module)
    return vars(module)


def find(names: dict[str, Any], path: Path, style: str, call: str) -> tuple[Any, dict[str, Any]]:
    """The function and its arguments. `call` is as in `ai(depth=2)`, or a part of that."""
    name, arguments = _split(call, names, path)
    functions = [
        key for key, value in names.items() if _is_player(value, names, style) and key[0] != "_"
    ]
    name = name or _default_name(names, functions, style)
    listed = ", ".join(functions[:NAMES_SHOWN] + ["..."] * (len(functions) > NAMES_SHOWN))
    there = f"it has {listed}" if functions else "it defines none"
    classes = [key for key, it in names.items() if isinstance(it, type) and _is_own(it, names)]
    there += "".join(f", and a method is named as in {key}().NAME" for key in classes[-1:])
    hint = f"name one after the file, as in {style}:{path}:{(functions or ['NAME'])[-1]}"
    if not name:
        raise Mistake(f"it is not clear which function of {path} plays; {there}", hint)
    try:
        function = _value(ast.parse(name, mode="eval").body, names)
    except Unknown:
        raise Mistake(f"{path} has no function {name}; {there}", hint) from None
    if not callable(function) and not is_agent(function):
        raise Mistake(f"{name} in {path} is no function; {there}", hint)
    return function, arguments


def explain(error: BaseException, is_loading: bool) -> Mistake:
    """Describes an exception of the user's code, with the user's files and lines."""
    frames = list(traceback.extract_tb(error.__traceback__))
    where = places(frames)
    if isinstance(error, AskedForInput):
        when, hint = ("when it is imported", GUARD) if is_loading else ("", "remove that call")
        return Mistake(
            f"it calls input() {when}".strip() + where, f"nobody is there to type, so {hint}"
        )
    if isinstance(error, SystemExit):
        hint = GUARD if is_loading else "return a move instead"
        return Mistake("it exits" + " when it is imported" * is_loading + where, hint)
    *syntax, what = (
        "".join(traceback.format_exception_only(type(error), error)).strip("\n").split("\n")
    )
    if "source code" in what and "null bytes" in what:
        hint = "the file, or one that it imports, is probably saved as UTF-16; save it as UTF-8"
        return Mistake(what + where, hint)
    if isinstance(error, SyntaxError) and "'utf-8' codec" in what:
        return Mistake("\n".join([what, *syntax]), "save the file as UTF-8")
    if isinstance(error, SyntaxError):
        return Mistake("\n".join([what, *syntax]), "correct that line, or the one before it")
    if isinstance(error, ImportError):
        hint = f"put the module beside the file, or install it with {sys.executable} -m pip"
    elif isinstance(error, TypeError) and not where:
        hint = (
            "check that the style suits its parameters; give the others as in FILE.py:NAME(depth=2)"
        )
    elif is_loading:
        hint = f"this happened while the file was imported; if it was playing a game, {GUARD}"
    else:
        hint = "call the function on this position, to see the whole traceback"
    return Mistake("\n".join([*syntax, what]) + where, hint)


def places(frames: Iterable[traceback.FrameSummary]) -> str:
    """The last few frames in the user's code, the innermost first."""
    own = [it for it in frames if not it.filename.startswith("<")][::-1][:FRAMES_SHOWN]
    return "".join(
        f'\n  File "{it.filename}", line {it.lineno}, in {it.name}: {it.line}' for it in own
    )


def _is_player(value: Any, names: dict[str, Any], style: str) -> bool:
    if style == "openspiel":
        return is_agent(value) and (_is_own(value, names) or not isinstance(value, type))
    # A decorator may have turned the function into another kind of object.
    is_function = callable(value) and hasattr(value, "__name__") and not isinstance(value, type)
    return is_function and _is_own(value, names)


def _is_own(value: Any, names: dict[str, Any]) -> bool:
    return bool(getattr(value, "__module__", None) == names["__name__"])


def _default_name(names: dict[str, Any], functions: list[str], style: str) -> str:
    if style == "kaggle":
        return next((key for key in reversed(names) if callable(names[key])), "")
    if style == "cs50" or DEFAULT_NAMES.get(style) in names:
        return DEFAULT_NAMES[style]
    others = [
        it for it in functions if it != "main" and not isinstance(names[it], type)
    ] or functions
    return others[0] if len(others) == 1 else ""


class Unknown(Exception):
    """A part of a player's name that is neither a literal nor a name of its file."""


def _value(node: ast.expr, names: dict[str, Any]) -> Any:
    """Evaluates a literal, or a name of the file with any attributes and calls."""
    if isinstance(node, ast.Call):
        named = {str(it.arg): _value(it.value, names) for it in node.keywords}
        return _value(node.func, names)(*(_value(it, names) for it in node.args), **named)
    owner = _value(node.value, names) if isinstance(node, ast.Attribute) else None
    try:
        if isinstance(node, ast.Attribute):
            return getattr(owner, node.attr)
        return names[node.id] if isinstance(node, ast.Name) else ast.literal_eval(node)
    except (KeyError, AttributeError, ValueError, TypeError):
        raise Unknown(ast.unparse(node)) from None


def _split(call: str, names: dict[str, Any], path: Path) -> tuple[str, dict[str, Any]]:
    """The function's name, which may be empty, and the arguments that end the text."""
    hint = "write each as NAME=VALUE, with a literal or a name of the file, as in ai(depth=2)"
    is_unnamed = call[:1] in "("
    try:
        node = ast.parse("f" * is_unnamed + call, mode="eval").body
        if not isinstance(node, ast.Call):
            return call, {}
        if node.args or any(it.arg is None for it in node.keywords):
            raise SyntaxError
        arguments = {str(it.arg): _value(it.value, names) for it in node.keywords}
        return "" if is_unnamed else ast.unparse(node.func), arguments
    except SyntaxError:
        raise Mistake(f"{call} is no name with a list of arguments", hint) from None
    except Unknown as part:
        raise Mistake(f"{part} is neither a literal nor a name of {path}", hint) from None
