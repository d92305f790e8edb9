"""Calculates a player's peak: the highest rating held, less points from games later voided."""

from collections.abc import Container

from chessdada.players.bands import START
from ratings.models import Kind


class Peak:
    """Tracks a peak in `highest`, as a player's entries are passed to `take` in order."""

    def __init__(self, voided: Container[str | None]) -> None:
        self.highest = START
        self._voided = voided
        # These are the points won in each voided game, for as long as the rating includes them.
        self._unearned: dict[str | None, int] = {}

    def take(self, kind: str, game: str | None, change: int, after: int) -> None:
        """Update the peak with the next ledger entry."""
        if kind == Kind.OPENING:
            self.highest = after  # They never played from the usual start.
        elif kind == Kind.ADJUSTMENT:
            self._unearned.clear()  # A rating that was set owes nothing to earlier games.
        elif kind == Kind.VOID:
            self._unearned.pop(game, None)
        elif kind == Kind.GAME and change > 0 and game in self._voided:
            self._unearned[game] = change
        self.highest = max(self.highest, after - sum(self._unearned.values()))
