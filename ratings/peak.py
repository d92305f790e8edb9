"""Calculates a player's peak: the highest rating held, less any points that were taken back.

Points are taken back by voiding a game, and by undoing an adjustment.
"""

from collections.abc import Container, Sequence
from typing import NamedTuple

from chessdada.players.bands import FLOOR, START
from ratings.models import Entry, Kind


class Step(NamedTuple):
    """The fields of an entry that a peak depends on."""

    id: int
    kind: str
    game_id: str | None
    undoes_id: int | None
    change: int
    after: int


class Peak:
    """Tracks a peak in `highest`, as a player's entries are passed to `take` in order.

    `surplus` is how far the rating stands above what it would be without the undone adjustments.
    """

    def __init__(self, voided: Container[str | None], undone: Container[int | None]) -> None:
        self.highest = START
        self.surplus = 0
        self._voided, self._undone = voided, undone
        # These are the points won in each voided game, for as long as the rating includes them.
        self._unearned: dict[str | None, int] = {}

    def take(self, entry: Entry | Step) -> None:
        """Update the peak with the next ledger entry."""
        if entry.kind == Kind.OPENING:
            self.highest = entry.after  # They never played from the usual start.
        elif entry.kind == Kind.UNDO or entry.id in self._undone:
            self.surplus += entry.change
        elif entry.kind == Kind.ADJUSTMENT:  # A rating that was set owes nothing to earlier ones.
            self.surplus = 0
            self._unearned.clear()
        elif entry.kind == Kind.VOID:
            self._unearned.pop(entry.game_id, None)
        elif entry.kind == Kind.GAME and entry.change > 0 and entry.game_id in self._voided:
            self._unearned[entry.game_id] = entry.change
        self.surplus = min(self.surplus, entry.after - FLOOR)
        taken_back = max(0, self.surplus) + sum(self._unearned.values())
        self.highest = max(self.highest, entry.after - taken_back)


def replay(history: Sequence[Entry | Step], undoing: int | None = None) -> Peak:
    """Return the peak of one player's entries, as if the adjustment `undoing` were undone too."""
    voided = {entry.game_id for entry in history if entry.kind == Kind.VOID}
    undone = {undoing, *(entry.undoes_id for entry in history)} - {None}
    peak = Peak(voided, undone)
    for entry in history:
        peak.take(entry)
    return peak


def steps(player: int, after: int = 0) -> list[Step]:
    """Read a player's entries in order, from the first whose id is above `after`."""
    entries = Entry.objects.filter(player=player, id__gt=after).order_by("id")
    return [Step(*row) for row in entries.values_list(*Step._fields)]
