"""What a command returns."""

from __future__ import annotations

import io
import json
import os
from collections.abc import Iterator, Mapping
from functools import cache, cached_property
from typing import Any

from . import _native
from ._adapter.errors import Error

# Columns that would otherwise be taken for numbers, since a column of Connect Four is a digit.
WORD_COLUMNS = (
    "player",
    "opponent",
    "board",
    "move",
    "moves",
    "plays",
    "best",
    "other",
    "game",
    "shortest_loss",
)
# For a result without a CSV form, the fields that may hold its rows.
LISTS = ("checks", "moves")
FIT_FRAME = "this.style.height = this.contentDocument.documentElement.scrollHeight + 20 + 'px'"


class Fields(dict[str, Any]):
    """An object of the JSON. Its keys are attributes too."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(f"there is no field {name!r}; there are {', '.join(self)}")
        return self[name]

    def __dir__(self) -> list[str]:
        return list(self)


class Texts(Mapping[str, str]):
    """A report in each of its formats, of which only those that are read get written."""

    def __init__(self, report: _native.Report) -> None:
        self._formats, self._render = report.formats, cache(report.render)

    def __getitem__(self, format: str) -> str:
        text = self._render(format)
        if text is None:
            raise KeyError(format)
        return text

    def __iter__(self) -> Iterator[str]:
        return iter(self._formats)

    def __len__(self) -> int:
        return len(self._formats)

    def __reduce__(self) -> tuple[Any, ...]:
        """The report cannot leave this process, so a pickle holds all of its texts."""
        return dict, (dict(self),)


class Result:
    """A command's report. The fields of its JSON are attributes, and `str` gives its text.

    It can be pickled, and draws itself in a notebook.
    """

    __module__ = "tttbench"

    def __init__(
        self, texts: Mapping[str, str], code: int, complaints: list[str], is_gate: bool
    ) -> None:
        self._texts, self._code, self._complaints, self._is_gate = texts, code, complaints, is_gate

    def to_dict(self) -> dict[str, Any]:
        """The command's JSON."""
        if "json" not in self._texts:
            raise Error("this result is a page, and has no data; `save` writes it")
        found: dict[str, Any] = json.loads(self._texts["json"])
        return found

    def to_pandas(self) -> Any:
        """The command's CSV, as a data frame. Without a CSV form, its fields."""
        import pandas

        if "csv" not in self._texts:
            fields = self.to_dict()
            return pandas.json_normalize(
                next((fields[key] for key in LISTS if key in fields), fields)
            )
        is_number = "game" if self.command == "review" else ""
        words = {column: str for column in WORD_COLUMNS if column != is_number}
        return pandas.read_csv(
            io.StringIO(self._texts["csv"]), dtype=words, keep_default_na=False, na_values=""
        )

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the report in the format that the file's extension implies."""
        _native.save(self._texts, path)

    def assert_passed(self) -> None:
        """Raises an AssertionError, with the report, unless the command would exit with 0."""
        __tracebackhide__ = True
        if self._code:
            raise AssertionError("\n".join([str(self), *self._complaints]))
        if not self._is_gate:
            raise Error("nothing could fail here; give `require`, `min_score` or another gate")

    @cached_property
    def _fields(self) -> Fields:
        fields: Fields = json.loads(self._texts.get("json", "{}"), object_hook=Fields)
        return fields

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return self._fields.__getattr__(name)

    def __getitem__(self, name: str) -> Any:
        return self._fields[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._fields)

    def __bool__(self) -> bool:
        """False if the command would not exit with 0, so that `assert` sees a failed gate."""
        return self._code == 0

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._fields]

    def __eq__(self, other: object) -> bool:
        """Results are equal if their data are."""
        return isinstance(other, Result) and self._data() == other._data()

    def __hash__(self) -> int:
        return hash(self._data())

    def _data(self) -> str:
        return self._texts.get("json") or self._texts["html"]

    def __repr__(self) -> str:
        return self._texts.get("text", "A page; `save` writes it.").rstrip("\n")

    def _repr_html_(self) -> str:
        """The page is put in an iframe, so that its styles do not affect the notebook."""
        import html

        if "html" not in self._texts:
            return f"<pre>{html.escape(str(self))}</pre>"
        page = self._texts["html"].replace("&", "&amp;").replace('"', "&quot;")
        frame = 'title="tttbench report" style="width: 100%; height: 40em; border: 0"'
        return f'<iframe {frame} onload="{FIT_FRAME}" srcdoc="{page}"></iframe>'
