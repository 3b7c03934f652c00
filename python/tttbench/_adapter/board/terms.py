"""A program's own marks and coordinates, for its author's page. Rust's `Terms` receives them."""

from __future__ import annotations

from typing import Any

from .layout import Layout
from .shape import literal

INDEXED = ("rows", "columns", "flat", "dict", "pairs")


def terms(layout: Layout, is_shown_a_board: bool) -> dict[str, Any]:
    shape, grid = layout.shape, layout.grid
    has_template = is_shown_a_board and layout.kind in INDEXED
    return {
        "numbering": _numbering(layout),
        "marks": [literal(it) for it in shape.marks().values()],
        "has_one_mark": "me" in shape.given,
        "template": _template(layout) if has_template else None,
        "empties": [literal(layout.empties[cell]) for cell in range(grid.size)],
    }


def _numbering(layout: Layout) -> dict[str, Any] | None:
    """The numbers of the top row and of the left column, and the steps to the next ones."""
    notation, grid = layout.notation, layout.grid
    if layout.shape.has("keys") or min(grid.width, grid.height) < 2:
        return None
    if grid.has_gravity:
        return {"form": "column", "rows": [0, 0], "columns": [layout.shape["base"], 1]}
    corner, right, below = (layout.write_move(cell) for cell in (0, 1, grid.width))
    if notation == "index":
        rows, columns = [corner, below - corner], [0, right - corner]
    elif notation == "square":
        rows, columns = [int(corner[1:]), int(below[1:]) - int(corner[1:])], [0, 1]
    else:
        row = notation == "x,y"
        rows, columns = [corner[row], below[row] - corner[row]], [corner[not row], 1]
    return {"form": notation, "rows": rows, "columns": columns}


class _Hole:
    def __init__(self, cell: int) -> None:
        self._cell = cell

    def __repr__(self) -> str:
        return f"\0{self._cell}\0"


def _template(layout: Layout) -> str:
    """The board as Python source, with each cell's number between two null characters."""
    holes = [_Hole(cell) for cell in layout.empties]
    plain = Layout(layout.shape.but(array=False, empty=holes), layout.grid)
    text = repr(plain.write("." * layout.grid.size, {}))
    return f"numpy.array({text})" if layout.shape["array"] else text
