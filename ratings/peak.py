"""A player's peak: the highest rating held, less any points from games that were later voided."""

from collections.abc import Container

from chessdada.players.bands import START
from ratings.models import Kind


class Peak:
    """Give it a player's entries in order, and `highest` is their peak."""

    def __init__(self, voided: Container[str | None]) -> None:
        self.highest = START
        self._voided = voided
        self._unearned: dict[str | None, int] = {}  # by game, while the rating still holds them

    def take(self, kind: str, game: str | None, change: int, after: int) -> None:
        if kind == Kind.OPENING:
            self.highest = after  # They never played from the usual start.
        elif kind == Kind.ADJUSTMENT:
            self._unearned.clear()  # A rating that was set owes nothing to earlier games.
        elif kind == Kind.VOID:
            self._unearned.pop(game, None)
        elif kind == Kind.GAME and change > 0 and game in self._voided:
            self._unearned[game] = change
        self.highest = max(self.highest, after - sum(self._unearned.values()))
