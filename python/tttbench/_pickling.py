"""Sends a player to a worker, with its source: tracebacks and the reading of a board need that."""

from __future__ import annotations

import io
import linecache
import marshal
from types import CodeType
from typing import Any

import cloudpickle


class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: Any) -> Any:
        if not isinstance(value, CodeType):
            return super().reducer_override(value)
        # A file's lines are always the same list, so they are pickled once.
        return _code, (marshal.dumps(value), linecache.getlines(value.co_filename))


def dumps(player: Any) -> bytes:
    file = io.BytesIO()
    Pickler(file).dump(player)
    return file.getvalue()


def _code(marshalled: bytes, lines: list[str]) -> CodeType:
    code: CodeType = marshal.loads(marshalled)
    # An entry without a time is never compared with a file.
    linecache.cache[code.co_filename] = (0, None, lines, code.co_filename)
    return code
