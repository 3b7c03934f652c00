"""Sends a player to a worker, with its source: tracebacks and the reading of a board need that."""

from __future__ import annotations

import io
import linecache
import marshal
from types import CodeType
from typing import Any

import cloudpickle


class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self._sources: dict[str, list[str]] = {}

    def reducer_override(self, value: Any) -> Any:
        if not isinstance(value, CodeType):
            return super().reducer_override(value)
        name = value.co_filename
        lines = self._sources.setdefault(name, linecache.getlines(name))
        return _code, (marshal.dumps(value), lines)


def dumps(player: Any) -> bytes:
    file = io.BytesIO()
    Pickler(file).dump(player)
    return file.getvalue()


def _code(marshalled: bytes, lines: list[str]) -> CodeType:
    code: CodeType = marshal.loads(marshalled)
    # An entry without a time is never compared with a file.
    linecache.cache[code.co_filename] = (0, None, lines, code.co_filename)
    return code
