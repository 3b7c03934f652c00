"""What can be wrong with a user's function or file."""

from __future__ import annotations


class Error(Exception):
    """Bad input. Its text names the cause."""

    __module__ = "tttbench"


class WrongGame(Exception):
    """The function's style has no way to show this game."""

    # The message that tells the tttbench command of it.
    kind = "wrong_game"

    def __init__(self, why: str, games: str | None = None) -> None:
        """`games` ends the sentence with one game that would do, or with a list of them."""
        super().__init__(f"{why} --game {games}" if games else why)
        keyword = games if games and " " in games else f'`game="{games}"`'
        self.with_keywords = f"{why} {keyword}" if games else why


class Mistake(Exception):
    """An error in the user's code: what went wrong, and a hint on how to fix it."""

    def __init__(self, what: str, hint: str) -> None:
        super().__init__(what, hint)
        self.what, self.hint = what, hint


class BadReturn(Mistake):
    """The function returned something that cannot be played."""


class NeedsAPerson(BaseException):
    """The code cannot go on without a keyboard or a window. Its text is what the code does.

    It is not an Exception, since a loop that asks for input again would catch that.
    """


class AskedForInput(NeedsAPerson):
    """The code waits for keys or clicks."""


class UsedAStandIn(NeedsAPerson):
    """The code needs a value that only the real module could give."""


def hint_on_tostring(error: BaseException) -> str:
    """Empty for any other error than this one, which is common in alpha-zero-general's games."""
    if not (isinstance(error, AttributeError) and "'tostring'" in str(error)):
        return ""
    return "NumPy 2.3 removed `tostring`; write `tobytes` in its place, or install numpy<2.3"
