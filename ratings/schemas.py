"""Defines ledger entries as players see them, without the admin's name or private reason."""

from dataclasses import dataclass, replace
from datetime import date, datetime

from chessdada.web.viewer import Viewer
from ratings import models
from ratings.explanations import explain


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
    explanation: str


def entry(row: models.Entry, viewer: Viewer) -> Entry:
    """Convert a stored entry to its public form.

    Of a game that the viewer may not see, it gives the change and nothing about the opponent.
    """
    is_hidden = row.is_of_a_game_hidden_from(viewer)
    shown = Entry(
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
        played_on=row.game.played_on if row.game else None,
        explanation=explain(row, viewer.player, is_hidden=is_hidden),
    )
    if is_hidden:
        # A void's note is about the game, and the opponent's rating could be looked up in a list.
        hidden = ("game", "opponent", "opponent_rating", "expected", "note")
        return replace(shown, **dict.fromkeys(hidden))  # type: ignore[arg-type]
    return shown
