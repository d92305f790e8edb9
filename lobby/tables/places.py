"""Reads where players sit, and which tables they are invited to."""

from collections.abc import Collection
from dataclasses import dataclass, field

from games.rules.terms import Color
from lobby import queries, schemas

NO_PROGRESS = schemas.Progress()


@dataclass
class Place:
    """A player is at a waiting table, in the queue, in a game, or nowhere."""

    table: schemas.Table | None = None
    queued: schemas.Queued | None = None
    progress: schemas.Progress = NO_PROGRESS
    game: str | None = None
    color: Color | None = None
    invitations: list[schemas.Table] = field(default_factory=list)

    @property
    def waiting_tables(self) -> list[str]:
        return [table.id for table in (self.table, *self.invitations) if table]


NOWHERE = Place()


def places(ids: Collection[int]) -> dict[int, Place]:
    """Return these players' places. One who is nowhere may be left out."""
    found: dict[int, Place] = {}
    # Waiting tables are read first: one that starts to play in between is then found twice,
    # where the other order would miss it.
    for table in queries.waiting_tables(ids):
        place = found.setdefault(table.host_id, Place())
        is_asked = table.asked_at is not None
        place.progress = schemas.Progress(table.members_told, table.opponent_is_asked, is_asked)
        if table.queued_at is None:
            place.table = schemas.table(table)
        else:
            place.queued = schemas.Queued(table.room.slug, table.initial, table.increment)
        if table.invited_id:
            found.setdefault(table.invited_id, Place()).invitations.append(schemas.table(table))
    for player, game, white in queries.live_games(ids):
        place = found.setdefault(player, Place())
        place.table, place.queued, place.progress, place.game = None, None, NO_PROGRESS, game
        place.color = Color.WHITE if player == white else Color.BLACK
    return found


def place_of(player: int) -> Place:
    return places([player]).get(player, NOWHERE)
