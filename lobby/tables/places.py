"""Reads where players sit, and which tables they are invited to."""

from collections.abc import Collection
from dataclasses import dataclass, field

from django.db.models import Q, QuerySet

from chessdada.db.prepared import PreparedList
from games.rules.terms import Color
from lobby import schemas
from lobby.models import Seat, Table
from lobby.presence import online


@dataclass
class Place:
    """A player is at a waiting table, in the queue, in a game, or nowhere."""

    table: schemas.Table | None = None
    queued: schemas.Queued | None = None
    game: str | None = None
    color: Color | None = None
    invitations: list[schemas.Table] = field(default_factory=list)

    @property
    def waiting_tables(self) -> list[str]:
        return [table.id for table in (self.table, *self.invitations) if table]


NOWHERE = Place()


def places(ids: Collection[int] | None) -> dict[int, Place]:
    """Of these players, or of everyone. One who is nowhere may be left out."""
    found: dict[int, Place] = {}
    # Waiting tables are read first: one that starts to play in between is then found twice,
    # where the other order would miss it.
    for table in _all_waiting() if ids is None else _waiting(ids):
        place = found.setdefault(table.host_id, Place())
        if table.queued_at is None:
            place.table = schemas.table(table)
        else:
            place.queued = schemas.Queued(table.room.slug, table.initial, table.increment)
        if table.invited_id:
            found.setdefault(table.invited_id, Place()).invitations.append(schemas.table(table))
    for player, game, white in _all_playing() if ids is None else _playing(ids):
        place = found.setdefault(player, Place())
        place.table, place.queued, place.game = None, None, game
        place.color = Color.WHITE if player == white else Color.BLACK
    return found


def place_of(player: int) -> Place:
    return places([player]).get(player, NOWHERE)


@PreparedList
def _all_waiting() -> QuerySet[Table]:
    return online.tables().filter(game=None).order_by("opened_at")


@PreparedList
def _waiting(ids: Collection[int]) -> QuerySet[Table]:
    # Asked for tables with no game, SQLite would go through all of those.
    theirs = online.tables().filter(Q(host__in=ids) | Q(invited__in=ids), opponent=None)
    return theirs.order_by("opened_at")


@PreparedList
def _all_playing() -> QuerySet[Seat, tuple[int, str, int | None]]:
    seats = Seat.objects.exclude(table__game=None)
    return seats.values_list("player", "table", "table__game__white")


@PreparedList
def _playing(ids: Collection[int]) -> QuerySet[Seat, tuple[int, str, int | None]]:
    return _all_playing.build().filter(player__in=ids)
