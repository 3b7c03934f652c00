"""What the user's code gets when it imports: stand-ins, and its own modules without their games."""

from __future__ import annotations

import ast
import builtins
import os
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import find_spec, spec_from_loader
from types import CodeType
from typing import Any

from . import stand_ins
from .reach import is_users
from .sources import SOURCES, Source
from .top_level import TopLevel, is_in_a_try

HEADLESS = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "MPLBACKEND": "Agg"}
KNOWN = {*stand_ins.WINDOWS, *stand_ins.DRAWING}


class Loader(SourceFileLoader):
    def __init__(self, name: str, file: str, top_level: TopLevel) -> None:
        super().__init__(name, file)
        self._top_level = top_level

    def get_code(self, fullname: str) -> CodeType:
        source = SOURCES.get(self.path) or Source(self.path, self.get_data(self.path))
        return self._top_level.compile(source)


class Importer(TopLevel):
    """Libraries import as ever. Only the user's own files get stand-ins."""

    def __init__(self, written: dict[str, Source]) -> None:
        """`written` are the modules that exist only as cells of a notebook."""
        super().__init__()
        # The modules whose stand-ins have made a difference.
        self.stand_ins: list[str] = []
        self.on_stand_in: Callable[[], None] = lambda: None
        self._written, self._real_import = written, builtins.__import__
        self._without_pygame = False
        self._modules: dict[str, stand_ins.Value] = {}
        os.environ.update(HEADLESS)
        vars(builtins).update(__import__=self._import, input=self.refuse_input)
        sys.meta_path.insert(sys.meta_path.index(PathFinder), self)
        stand_ins.listener = self

    def used(self, module: str) -> None:
        if module in self._modules and module not in self.stand_ins:
            self.stand_ins.append(module)
            self.on_stand_in()

    def can_do_without_pygame(self, error: Exception) -> bool:
        """Its stand-in needs no pictures, fonts or sounds, which are seldom handed in."""
        kinds = (FileNotFoundError, getattr(sys.modules.get("pygame"), "error", ()))
        if self._without_pygame or "pygame" not in sys.modules or not isinstance(error, kinds):
            return False
        self._without_pygame = True
        return True

    def spec_of(self, name: str, source: Source) -> ModuleSpec:
        spec = spec_from_loader(name, Loader(name, source.file, self), is_package=False)
        assert spec is not None
        return spec

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if name in self._written:
            return self.spec_of(name, self._written[name])
        spec = PathFinder.find_spec(name, path)
        if spec and type(spec.loader) is SourceFileLoader and _is_users(spec):
            spec.loader = Loader(name, str(spec.origin), self)
        return spec

    def _import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> Any:
        top, caller = name.partition(".")[0], sys._getframe(1)
        if level or top not in KNOWN or caller.f_code.co_filename not in SOURCES:
            return self._real_import(name, globals, locals, fromlist, level)
        spec = getattr(sys.modules[top], "__spec__", None) if top in sys.modules else find_spec(top)
        is_missing = spec is None and top not in sys.modules
        opens_windows = (
            top in stand_ins.WINDOWS
            or "ImageTk" in [*name.split("."), *(fromlist or ())]
            or (top == "pygame" and self._without_pygame)
        )
        if is_missing and not is_in_a_try(caller.f_code.co_filename, caller.f_lineno):
            module = self._stand_in(name, fromlist, globals)
            self.used(top)
        elif spec and opens_windows and not _is_users(spec):
            module = self._stand_in(name, fromlist, globals)
        else:
            module = self._real_import(name, globals, locals, fromlist, level)
            stand_ins.keep_windows_shut(sys.modules[top])
        return module

    def _stand_in(self, name: str, fromlist: Any, importer: dict[str, Any]) -> Any:
        top, *parts = name.split(".")
        module = self._modules.setdefault(top, stand_ins.Value(top))
        for part in parts if fromlist else []:
            module = getattr(module, part)
        if "*" in (fromlist or ()):
            names = _undefined_names() - set(importer)
            is_all = top == "turtle"
            vars(module)["__all__"] = sorted(
                it for it in names if is_all or it[0].isupper() or it == "mainloop"
            )
        return module


def _is_users(spec: ModuleSpec) -> bool:
    return spec.has_location and is_users({"__name__": spec.name, "__file__": spec.origin})


def _undefined_names() -> set[str]:
    """The names that the user's files can only have from an `import *`."""
    read, defined = set[str](), set(vars(builtins))
    for node in (it for source in list(SOURCES.values()) for it in ast.walk(source.tree)):
        if isinstance(node, ast.Name):
            (read if isinstance(node.ctx, ast.Load) else defined).add(node.id)
        elif isinstance(node, (ast.FunctionDef, ast.ClassDef)):
            defined.add(node.name)
    return {it for it in read - defined if it[0] != "_"}
