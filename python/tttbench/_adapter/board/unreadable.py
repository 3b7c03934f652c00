"""Why a program is refused. That is bad input, and no forfeit: nothing is known of its play."""

from __future__ import annotations

from collections.abc import Sequence

from ..errors import WrongGame


class Unreadable(WrongGame):
    kind = "unreadable"
    # Whether the file's own game shows that it plays, so that no helper of it may stand in for it.
    is_played = False

    def __init__(
        self, text: str, specs: Sequence[str] = (), successes: int = 0, draft: str | None = None
    ) -> None:
        """`specs` are shown below the text, to paste. `successes` counts its legal moves.

        `draft` is code that may work, which is offered only after it has been tried.
        """
        super().__init__("\n  ".join([text, *specs]))
        self.specs, self.successes, self.draft = list(specs), successes, draft


class Unclear(Unreadable):
    """It does play, but in more than one way."""


class OutOfDate(Unreadable):
    """It reads a variable that only its own game sets."""

    is_played = True


class TooSlow(WrongGame):
    kind = "unreadable"

    def __init__(self, player: str) -> None:
        super().__init__(
            f"{player} is too slow for its board to be worked out. Lower its depth, or declare all "
            "of its Board(...). A file also gets more time from a longer --startup-time"
        )


class OtherSize(WrongGame):
    def __init__(self, size: str, game: str | None) -> None:
        cure = "try" if game else "no game has so large a board, so make it smaller"
        super().__init__(f"its board is {size}, which is not this game's; {cure}", game)
