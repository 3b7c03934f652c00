"""The code of a user's file or notebook, and how messages name its lines."""

from __future__ import annotations

import ast
import codecs
import json
import linecache
import re
import sys
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from types import FrameType
from typing import Any

from .errors import Mistake

# By byte order mark. UTF-32 comes first, since its mark may start with the mark of UTF-16.
UNREADABLE_ENCODINGS = {
    codecs.BOM_UTF32_LE: "UTF-32",
    codecs.BOM_UTF32_BE: "UTF-32",
    codecs.BOM_UTF16_LE: "UTF-16",
    codecs.BOM_UTF16_BE: "UTF-16",
}
SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
# Cell magics whose cell is Python. That of any other, such as %%bash, is not.
PYTHON_MAGICS = ("time", "timeit", "capture", "prun")
WRITEFILE = re.compile(r"%%(?:writefile|file)\s+(-a\s+|--append\s+)?['\"]?(.*\.py)\b")
# `!ls`, `%time f()`, `files = !ls` and `len?`.
MAGIC = re.compile(r"(\s*)([!%?].*|[\w, ]+=\s*[!%].*|[\w.]+\?+\s*|pip install .*)")
# A cell's number among the code cells, and its lines.
Cell = tuple[int, list[str]]
# The user's files that have been loaded, by the file name that their frames have.
SOURCES: dict[str, Source] = {}


class Source:
    def __init__(self, file: str, text: str | bytes, cells: list[Cell] | None = None) -> None:
        self.file, self.text = file, text
        # For each line of a notebook's code, its cell and its line there.
        self._places = [(cell, n + 1) for cell, lines in cells or [] for n in range(len(lines))]
        SOURCES[file] = self

    @classmethod
    def of_cells(cls, file: str, cells: list[Cell]) -> Source:
        lines = [line + "\n" for _, lines in cells for line in lines]
        # Tracebacks and `inspect` then show the code, and not the notebook's JSON.
        linecache.cache[file] = (0, None, lines, file)
        return cls(file, "".join(lines), cells)

    def parse(self) -> ast.Module:
        return ast.parse(self.text, self.file)

    @cached_property
    def tree(self) -> ast.Module:
        """The whole file as it is written, with what is left out."""
        return self.parse()

    def lines(self, first: int, last: int | None = None) -> str:
        """As in "line 3", "lines 3-9" or "cell 2, line 3"."""
        cell, length = "", (last or first) - first
        if 0 < first <= len(self._places):
            number, first = self._places[first - 1]
            cell = f"cell {number}, "
        return cell + (f"lines {first}-{first + length}" if length else f"line {first}")

    def around(self, line: int) -> list[ast.stmt]:
        """The statements that hold a line, from the outermost one in its function."""
        found: list[ast.stmt] = []
        node: ast.AST = self.tree
        while inside := [
            it for block in blocks(node) for it in block if it.lineno <= line <= last_line(it)
        ]:
            node = inside[0]
            found = [] if isinstance(node, SCOPES) else [*found, inside[0]]
        return found


def last_line(node: ast.stmt) -> int:
    return node.end_lineno or node.lineno


def blocks(node: ast.AST) -> Iterator[list[ast.stmt]]:
    """The lists of statements directly inside a statement."""
    for owner in [node, *getattr(node, "handlers", ()), *getattr(node, "cases", ())]:
        yield from filter(None, (getattr(owner, it, []) for it in ("body", "orelse", "finalbody")))


def statements(node: ast.AST, but: tuple[type, ...] = ()) -> list[ast.stmt]:
    """All statements inside one, except what is inside those of the kinds `but`."""
    found = [it for block in blocks(node) for it in block]
    for statement in found:
        if not isinstance(statement, but):
            found += [it for block in blocks(statement) for it in block]
    return found


def where(file: str, line: int) -> str:
    return SOURCES[file].lines(line) if file in SOURCES else f"line {line}"


def users_frames() -> list[FrameType]:
    """The user's frames from the running top-level statement inwards. Empty if none runs."""
    frames = []
    frame: FrameType | None = sys._getframe()
    while frame:
        if frame.f_code.co_filename in SOURCES:
            frames.append(frame)
            if frame.f_code.co_name == "<module>":
                return frames[::-1]
        frame = frame.f_back
    return []


def read(path: Path, style: str) -> tuple[Source, dict[str, Source]]:
    """The file's code, and by name the modules that a notebook writes with %%writefile."""
    data = path.read_bytes()
    for mark, encoding in UNREADABLE_ENCODINGS.items():
        if data.startswith(mark):
            what = f"{path.name} is saved as {encoding}, which Python cannot read"
            raise Mistake(what, "save it as UTF-8")
    if path.suffix.lower() != ".ipynb":
        return Source(str(path), data), {}
    cells: list[Cell] = []
    written: dict[str, list[Cell]] = {}
    for number, lines in enumerate(_code_cells(path, data), 1):
        start = next((index for index, line in enumerate(lines) if line.strip()), 0)
        first = lines[start].strip()
        if first.startswith("%%"):
            lines[start] = ""
            if match := WRITEFILE.match(first):
                name = Path(match[2]).stem
                earlier = written.pop(name, [])
                written[name] = [*(earlier if match[1] else []), (number, lines)]
            elif first[2:].partition(" ")[0] not in PYTHON_MAGICS:
                continue
        cells.append((number, _without_magics(lines)))
    if style == "kaggle" and written:
        preferred = [name for name in written if name in ("submission", "main")]
        cells = written.pop((preferred or list(written))[-1])
    modules = {name: Source.of_cells(f"{path}:{name}.py", it) for name, it in written.items()}
    return Source.of_cells(str(path), cells), modules


def _code_cells(path: Path, data: bytes) -> list[list[str]]:
    try:
        cells: Any = json.loads(data)["cells"]
        code = ["".join(it["source"]) for it in cells if it["cell_type"] == "code"]
    except (ValueError, LookupError, TypeError):
        what = f"{path.name} is no notebook in Jupyter's format 4"
        raise Mistake(what, "open it in Jupyter, and save it again") from None
    return [re.split(r"\r\n|\r|\n", it) for it in code]


def _without_magics(lines: list[str]) -> list[str]:
    """Only a line that Python refuses is dropped, since `% 3` may continue an expression."""
    lines = list(lines)
    while True:
        try:
            ast.parse("\n".join(lines))
            return lines
        except SyntaxError as error:
            index = min(error.lineno or 1, len(lines)) - 1
            magic = MAGIC.fullmatch(lines[index])
            if not magic:
                return lines
            # `%time train()` does run its statement.
            timed = re.match(r"%time\s+(.+)", magic[2])
            is_continued = lines[index].endswith("\\")
            lines[index] = magic[1] + (timed[1] if timed else "pass")
            while is_continued and not timed and (index := index + 1) < len(lines):
                is_continued, lines[index] = lines[index].endswith("\\"), ""
