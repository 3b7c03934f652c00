"""Says why a program could not be read, and what to paste instead."""

from __future__ import annotations

import os
import traceback
from collections.abc import Iterable

from ..errors import BadReturn, Mistake
from ..loading import explain
from .code import Code, Statements
from .contest import Contender, Contest, Result
from .forgotten import Forgotten
from .reading import declaration, pasted, spec
from .source import is_mark
from .unreadable import OutOfDate, TooSlow, Unclear, Unreadable

MAX_SHOWN = 4
OUR_FOLDER = os.path.join("tttbench", "_adapter")
# These show that the code expects another kind of board, as often as that it has a bug.
OF_ANOTHER_KIND = (AttributeError, TypeError, KeyError, ValueError, IndexError)


def specs(code: Code, contenders: Iterable[Contender]) -> list[str]:
    found = (pasted(code, spec(code, it.layout, it.pick)) for it in contenders if _successes(it))
    return list(dict.fromkeys(found))[:MAX_SHOWN]


def write_it(prefix: str) -> str:
    return f"Write the call that its own game makes, in the form {pasted(None, prefix + 'CALL')}"


def unseen() -> Unreadable:
    return Unreadable(
        "it is not given the position, and we found no global board that it reads. Pass `board` "
        "to it, or assign that to the variable in which it keeps its board"
    )


def several(code: Code, contenders: list[Contender], why: str = "") -> Unclear:
    why = (
        why
        or "several readings of its board give legal moves, and their play does not tell them apart"
    )
    found = specs(code, contenders)
    return Unclear(
        f"{why}; paste {'the one that is' if found[1:] else 'this if it is'} right:", found
    )


def none(code: Code, result: Result, contest: Contest) -> Exception:
    contenders = result.contenders
    if not contenders:
        example = pasted(code, code.written(None))
        return Unreadable(f"no board of the file fits what {example} declares")
    nearest = max(contenders, key=_nearness)
    if not nearest.failures:
        return TooSlow(code.written(None))
    number, error = nearest.failures[0]
    mistake = error if isinstance(error, Mistake) else explain(error, is_loading=False)
    position = contest.trial.probes[number].position
    what = "\n".join(it for it in mistake.what.split("\n") if OUR_FOLDER not in it)
    what += f"\n  position: {'/'.join(position.board)} with {position.you} to move"
    line = _line(error)
    is_everywhere = all(line in [_line(error) for _, error in it.failures] for it in contenders)
    if line and is_everywhere and (_successes(nearest) or not isinstance(error, OF_ANOTHER_KIND)):
        hint = "every reading of its board fails on that line, so the fault is the file's own"
        return Mistake(what, hint if "whole traceback" in mistake.hint else mistake.hint)
    tried = len(set(map(repr, (it.shape for it in contenders))))
    layouts = ", ".join(dict.fromkeys(it.shape["layout"] for it in contenders))
    successes = _successes(nearest)
    text = (
        f"no reading of its board gives legal moves throughout; we tried {tried} ({layouts}). The "
        f"nearest, {declaration(nearest.layout)!r}, does in {successes} of {len(nearest.answers)} "
        f"positions:\n  {what}"
    )
    is_likely = nearest.confirmed_moves or successes >= 2 * len(nearest.failures)
    # It gives moves, and its own game would take them as this reading does.
    is_likely = is_likely or isinstance(error, BadReturn) and contest.suits_its_game(nearest)
    if nearest.is_contradicted or not is_likely:
        advice = write_it(code.prefix) if isinstance(code, Statements) else "Declare its tb.Board"
        return Unreadable(f"{text}\n{advice}", successes=successes)
    advice = "If that Board is right, paste this to count such failures as forfeits"
    paste = [pasted(code, spec(code, nearest.layout, nearest.pick))]
    return Unreadable(f"{text}\n{advice}:", paste, successes)


def _nearness(contender: Contender) -> tuple[int, bool, int, bool]:
    # Only an array takes `board[row, column]`.
    wants_an_array = any("slices, not tuple" in str(it) for _, it in contender.failures)
    return _successes(contender), contender.is_late, len(contender.found), not wants_an_array


def _successes(contender: Contender) -> int:
    return len(contender.answers) - len(contender.failures)


def _line(error: BaseException) -> tuple[str, int | None, type] | None:
    frames = traceback.extract_tb(error.__traceback__) if not isinstance(error, Mistake) else []
    own = [it for it in frames if it.filename[0] != "<" and OUR_FOLDER not in it.filename]
    return (own[-1].filename, own[-1].lineno, type(error)) if own else None


def out_of_date(code: Code, variables: list[Forgotten]) -> Unreadable:
    places = "; ".join(
        f"{it.name}, which {it.place} would set"
        + (f" from {it.default!r} to {it.setting}" if it.setting and is_mark(it.default) else "")
        for it in variables[:MAX_SHOWN]
    )
    what = f"it reads what only its own game keeps up to date, and that game is not run: {places}."
    if not isinstance(code, Statements):
        return OutOfDate(f"{what} Set that in your function, or declare all of tb.Board(...)")
    cures = [f"{it.name} = {it.cure or it.setting or '...'}" for it in variables]
    if not all(it.cure or it.setting for it in variables):
        what += " Set that for each position, from `board`, `me`, `opponent` or `moves`"
        has_objects = any("." in it.name for it in variables)
        replays = (it.replay for it in variables if it.replay)
        replay = next(replays, "replay(Game(), 'METHOD_THAT_MOVES')")
        what += f", or make the object with {replay}" * has_objects + "."
    return OutOfDate(what, draft=code.with_assignments(cures).text(None))
