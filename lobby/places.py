"""Reads where players sit, and which tables they are invited to."""

from collections.abc import Collection
from dataclasses import dataclass, field

from games.rules.terms import Color
from lobby import online, shapes
from lobby.models import Seat


@dataclass
class Place:
    """A player is at a waiting table, in the queue, in a game, or nowhere."""

    table: shapes.Table | None = None
    queued: shapes.Queued | None = None
    game: str | None = None
    color: Color | None = None
    invitations: list[shapes.Table] = field(default_factory=list)

    @property
    def waiting_tables(self) -> list[str]:
        return [table.id for table in (self.table, *self.invitations) if table]


def places(ids: Collection[int] | None) -> dict[int, Place]:
    """Of these players, or of everyone. One who is nowhere may be left out."""
    waiting, playing = online.tables().filter(game=None), Seat.objects.exclude(table__game=None)
    if ids is not None:
        waiting = waiting.filter(host__in=ids) | waiting.filter(invited__in=ids)
        playing = playing.filter(player__in=ids)
    found: dict[int, Place] = {}
    # Waiting tables are read first: one that starts to play in between is then found twice,
    # where the other order would miss it.
    for table in waiting.order_by("opened_at"):
        place = found.setdefault(table.host_id, Place())
        if table.queued_at is None:
            place.table = shapes.table(table)
        else:
            place.queued = shapes.Queued(table.room.slug, table.initial, table.increment)
        if table.invited_id:
            found.setdefault(table.invited_id, Place()).invitations.append(shapes.table(table))
    for player, game, white in playing.values_list("player", "table", "table__game__white"):
        place = found.setdefault(player, Place())
        place.table, place.queued, place.game = None, None, game
        place.color = Color.WHITE if player == white else Color.BLACK
    return found
