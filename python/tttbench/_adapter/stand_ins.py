"""Stand-ins for modules that draw or colour. They accept any call, and invent no answer."""

from __future__ import annotations

import dis
import itertools
import sys
from abc import ABCMeta
from collections.abc import Callable, Iterator
from typing import Any, NoReturn

from .errors import AskedForInput, UsedAStandIn

TK = ("tkinter", "customtkinter", "ttkbootstrap", "tkmacosx")
# These cannot run without a window, so they get a stand-in even where they are installed.
WINDOWS = (*TK, "turtle", "graphics", "easygui", "PySimpleGUI", "FreeSimpleGUI")
# These get one where they are missing.
DRAWING = (
    *("pygame", "pygame_menu", "pygame_gui", "pyglet", "arcade", "PIL", "playsound", "winsound"),
    *("matplotlib", "seaborn", "plotly", "graphviz", "IPython", "ipywidgets", "tqdm"),
    *("colorama", "termcolor", "rich", "pyfiglet", "art", "tabulate", "prettytable"),
)
MAIN_LOOPS = ("mainloop", "exitonclick", "done")
DIALOGS = ("textinput", "numinput", "getMouse", "getKey", "wait_variable", "wait_window")
TK_STATES = ("NORMAL", "DISABLED", "ACTIVE")
TK_DEFAULTS = {"StringVar": "", "IntVar": 0, "DoubleVar": 0.0, "BooleanVar": False}
OPERATORS = "add sub mul truediv floordiv mod pow and or xor".split()
DECISIONS = "bool int float index len contains lt le gt ge round".split()
_item_numbers = itertools.count(1)


class Listener:
    """Is told what the user's code does with stand-ins."""

    def used(self, module: str) -> None:
        pass

    def main_loop(self) -> None:
        pass

    def polled(self, is_sure: bool) -> None:
        """The code looks for clicks or, if not `is_sure`, perhaps only draws."""


listener = Listener()


class Value:
    """A module, a function or a result. Whatever is made from it is another such value."""

    def __init__(self, path: str, is_result: bool = False) -> None:
        self._path, self._is_result = path, is_result

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        found = vars(self)[name] = _member(self._path, name, self._is_result)
        return found

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        module, name = self._path.partition(".")[0], self._path.rpartition(".")[2]
        listener.used(module)
        if name in MAIN_LOOPS:
            return listener.main_loop()
        if name in DIALOGS or name.startswith("ask") or self._path == "pygame.event.wait":
            raise AskedForInput("asks for input")
        if self._path.startswith("pygame.event.") or name in ("update", "update_idletasks"):
            listener.polled(is_sure=name in ("get", "poll", "pump"))
        if self._path == "pygame.event.get":
            return []
        if self._path == "termcolor.colored":
            # Two marks may differ only in colour.
            return "".join(f"<{it}>" for it in [*arguments[1:], *options.values()]) + arguments[0]
        if module == "tqdm" and name.startswith(("tqdm", "trange")) or name == "track":
            items = arguments[0] if arguments else options.get("iterable", ())
            return Progress(range(*arguments) if name == "trange" else items)
        if module in TK and name.startswith("create_"):
            return next(_item_numbers)
        if module in TK and name.startswith("winfo_") and name.endswith(("width", "height")):
            return 1000
        return Value(self._path + "()", is_result=True)

    def _derive(self, *_: Any) -> Value:
        return Value(self._path, is_result=True)

    def _refuse(self, *_: Any) -> NoReturn:
        raise UsedAStandIn(f"needs the value of {self._path}")

    def __eq__(self, other: object) -> bool:
        are_constants = isinstance(other, Value) and not (self._is_result or other._is_result)
        return self is other if are_constants or other is None else self._refuse()

    def __hash__(self) -> int:
        return self._refuse() if self._is_result else id(self)

    def __iter__(self) -> Iterator[Value]:
        # `figure, axes = subplots()` shows how many values there are.
        caller = sys._getframe(1)
        opcode, count = caller.f_code.co_code[caller.f_lasti : caller.f_lasti + 2]
        if dis.opname[opcode] != "UNPACK_SEQUENCE":
            self._refuse()
        return iter([self._derive() for _ in range(count)])

    def __setitem__(self, key: Any, value: Any) -> None:
        pass

    def __exit__(self, *_: object) -> None:
        pass

    def __format__(self, _: str) -> str:
        return repr(self)

    def __repr__(self) -> str:
        return f"<stand-in for {self._path}>"

    def __deepcopy__(self, _: object) -> Value:
        return self


for _name in [*OPERATORS, *("r" + it for it in OPERATORS), "neg", "abs", "getitem", "enter"]:
    setattr(Value, f"__{_name}__", Value._derive)
for _name in DECISIONS:
    setattr(Value, f"__{_name}__", Value._refuse)


class Kind(ABCMeta):
    """A stand-in class has any attribute, as in `Image.open`."""

    _path: str

    def __getattr__(cls, name: str) -> Any:
        if name.startswith("_") or cls.__module__ != __name__:
            raise AttributeError(name)
        return _member(cls._path, name, is_result=False)


class Thing(metaclass=Kind):
    """An object of a stand-in class, or of the user's subclass. It keeps its keyword arguments."""

    _path = ""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        listener.used(self._path.partition(".")[0])
        vars(self).update({**options, **vars(self)})

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return Value(f"{self._path}.{name}", is_result=True)

    def __enter__(self) -> Thing:
        return self

    def __exit__(self, *_: object) -> None:
        pass


class Progress(Thing):
    _path = "tqdm.tqdm"

    def __init__(self, items: Any) -> None:
        self._items = items

    def __iter__(self) -> Iterator[Any]:
        yield from self._items

    def update(self, *_: Any, **__: Any) -> None:
        pass


class Widget(Thing):
    """A Tk widget or variable. It keeps its options, since its `text` may be the only board."""

    def __init__(self, master: Any = None, *arguments: Any, **options: Any) -> None:
        super().__init__()
        if master is not None:
            self.master = master
        self.configure(*[it for it in arguments[:1] if isinstance(it, dict)], **options)
        if arguments and self._path.endswith("Var"):
            self.set(arguments[0])

    @property
    def _options(self) -> dict[str, Any]:
        """A subclass may never call our constructor."""
        options: dict[str, Any] = vars(self).setdefault("_kept", {"text": "", "state": "normal"})
        return options

    def configure(self, cnf: Any = None, **options: Any) -> None:
        given = {**(cnf if isinstance(cnf, dict) else {}), **options}
        self._options.update({_option(key): it for key, it in given.items() if it is not None})

    config = configure

    def cget(self, key: str) -> Any:
        if key == "text" and "textvariable" in self._options:
            return self._options["textvariable"].get()
        return self._options.get(_option(key), Value(f"{self._path}[{key!r}]", is_result=True))

    __getitem__ = cget

    def __setitem__(self, key: str, value: Any) -> None:
        self._options[_option(key)] = value

    def get(self, *_: Any) -> Any:
        if variable := self._options.get("textvariable") or self._options.get("variable"):
            return variable.get()
        default = TK_DEFAULTS.get(self._path.rpartition(".")[2], Value(self._path + ".get()", True))
        return self._options.get("value", default)

    def set(self, value: Any, *_: Any) -> None:
        variable = self._options.get("textvariable") or self._options.get("variable") or self
        variable._options["value"] = str(value) if variable._path.endswith("StringVar") else value

    def invoke(self) -> Any:
        if "command" in self._options and self._options["state"] != "disabled":
            return self._options["command"]()


def _option(key: str) -> str:
    return {"bg": "background", "fg": "foreground"}.get(key, key)


def _member(owner: str, name: str, is_result: bool) -> Any:
    module, path = owner.partition(".")[0], f"{owner}.{name}"
    if owner.startswith("colorama.") and name.isupper():
        return f"<{path}>"
    if module in TK and name in TK_STATES:
        return name.lower()
    if name.endswith(("Error", "error")) and not name.startswith("show") and not is_result:
        return type(name, (Exception,), {})
    if name[0].isupper() and not name.isupper() and not is_result:
        base = Widget if module in TK else Thing
        return Kind(name, (base,), {"_path": path, "__module__": __name__})
    return Value(path, is_result)


def is_stand_in(value: Any) -> bool:
    return isinstance(value, Value) or isinstance(value, Kind) and value.__module__ == __name__


def keep_windows_shut(module: Any) -> None:
    """Prepares an installed pygame or Matplotlib, whose drivers then draw only in memory."""
    if module.__name__ == "matplotlib":
        module.use = lambda *_, **__: None
    elif module.__name__ == "pygame" and module.event.wait is not _wait:
        module.event.wait = _wait
        for name in ("get", "poll", "pump"):
            setattr(module.event, name, _polling(getattr(module.event, name)))


def _wait(*_: Any, **__: Any) -> NoReturn:
    raise AskedForInput("asks for input")


def _polling(real: Callable[..., Any]) -> Callable[..., Any]:
    def poll(*arguments: Any, **options: Any) -> Any:
        listener.polled(is_sure=True)
        return real(*arguments, **options)

    return poll
