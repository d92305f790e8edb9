"""Defines ledger entries as players see them, without the admin's name or private reason."""

from dataclasses import dataclass
from datetime import date, datetime

from chessdada.web.viewer import Viewer
from ratings import models


@dataclass(frozen=True)
class Entry:
    """One change to a player's rating."""

    kind: models.Kind
    at: datetime
    before: int
    change: int
    after: int
    game: str | None
    opponent: str | None
    opponent_rating: int | None
    k: int | None
    expected: float | None
    score: float | None
    note: str | None
    played_on: date | None  # of a game on a real board


def entry(row: models.Entry, viewer: Viewer) -> Entry:
    """Convert a stored entry to its public form. It names no game that the viewer may not see."""
    return Entry(
        kind=models.Kind(row.kind),
        at=row.at,
        before=row.before,
        change=row.change,
        after=row.after,
        game=row.game.id if row.game and row.game.is_seen_by(viewer) else None,
        opponent=row.opponent.username if row.opponent else None,
        opponent_rating=row.opponent_rating,
        k=row.k,
        expected=row.expected,
        score=row.score,
        note=row.note or None,
        played_on=row.game.played_on if row.game else None,
    )
