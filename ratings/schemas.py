"""Defines ledger entries as players see them, without the admin's name or private reason."""

from dataclasses import dataclass
from datetime import datetime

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


def entry(row: models.Entry) -> Entry:
    """Convert a stored entry to its public form."""
    return Entry(
        kind=models.Kind(row.kind),
        at=row.at,
        before=row.before,
        change=row.change,
        after=row.after,
        game=row.game_id,
        opponent=row.opponent.username if row.opponent else None,
        opponent_rating=row.opponent_rating,
        k=row.k,
        expected=row.expected,
        score=row.score,
        note=row.note or None,
    )
