#!/usr/bin/env python3
"""Writes the Connect Four book, crates/games/src/connect4/book.bin, whose format book.rs describes.

`tttbench solve` values the positions of eight stones, and minimax those with fewer. Each finished
batch is kept in the target folder, so a run that is stopped goes on where it was.
"""

from __future__ import annotations

import json
import struct
from concurrent.futures import ThreadPoolExecutor
from functools import cache

from benchkit import CORES, ROOT, TARGET, build, run

BOOK = ROOT / "crates/games/src/connect4/book.bin"
BATCHES = TARGET / "connect4-book"
MAX_STONES = 8
HEIGHT = 6
COLUMNS = "4352617"
BATCH_SIZE = 4_000
VALUES = {"loss": -1, "draw": 0, "win": 1}


def code(moves: str) -> int:
    """The number that a position shares with its mirror image."""
    stones = [str(1 + (len(moves) - ply) % 2) for ply in range(len(moves))]
    columns = [
        "0" + "".join(stone for stone, move in zip(stones, moves) if move == column)
        for column in sorted(COLUMNS)
    ]
    return min(int("".join(columns), 3), int("".join(reversed(columns)), 3))


def is_won(moves: str) -> bool:
    cells = {
        (int(moves[ply]), moves[:ply].count(moves[ply])) for ply in range(len(moves) - 1, -1, -2)
    }
    return any(
        all((column + step * across, row + step * up) in cells for step in range(4))
        for column, row in cells
        for across, up in [(1, 0), (0, 1), (1, 1), (1, -1)]
    )


def children(moves: str) -> list[str]:
    return [moves + column for column in COLUMNS if moves.count(column) < HEIGHT]


def positions() -> dict[int, str]:
    """The moves to each unfinished position, depth first, so that neighbours have most stones in
    common and the solver's table serves them all."""
    found: dict[int, str] = {}

    def visit(moves: str) -> None:
        if code(moves) in found or is_won(moves):
            return
        found[code(moves)] = moves
        for child in children(moves) if len(moves) < MAX_STONES else []:
            visit(child)

    visit("")
    return found


def solved(batch: list[str]) -> dict[str, int]:
    listed = BATCHES / f"{batch[0]}-{batch[-1]}.txt"
    kept = listed.with_suffix(".json")
    if not kept.exists():
        listed.write_text("\n".join(batch))
        solve = run("solve", "--game", "connect4", "--weak", "--file", str(listed), "-j", "1")
        values = [VALUES[position["value"]] for position in solve.result["positions"]]
        listed.write_text(json.dumps(dict(zip(batch, values, strict=True))))
        listed.rename(kept)
        print(f"{kept.stem}: {solve.result['nodes']:,} nodes, {solve.seconds:.0f} s", flush=True)
    return dict(json.loads(kept.read_text()))


def main() -> None:
    build()
    BATCHES.mkdir(exist_ok=True)
    everything = positions()
    deepest = [moves for moves in everything.values() if len(moves) == MAX_STONES]
    batches = [deepest[start : start + BATCH_SIZE] for start in range(0, len(deepest), BATCH_SIZE)]
    print(f"{len(deepest):,} positions in {len(batches)} batches", flush=True)
    with ThreadPoolExecutor(CORES) as pool:
        leaves = {moves: value for got in pool.map(solved, batches) for moves, value in got.items()}

    @cache
    def value(position: int) -> int:
        moves = everything[position]
        if moves in leaves:
            return leaves[moves]
        return max(1 if is_won(child) else -value(code(child)) for child in children(moves))

    entries = sorted(4 * position + value(position) + 1 for position in everything)
    BOOK.write_bytes(struct.pack(f"<{len(entries)}I", *entries))
    print(f"{BOOK.relative_to(ROOT)} has {len(entries):,} positions")


if __name__ == "__main__":
    main()
