"""Queries for who is online, on the whole site or in one room."""

from django.db.models import F, Min, Q, QuerySet
from django.db.models.functions import Lower

from chessdada.db import sql
from chessdada.players.models import Player
from lobby import schemas
from lobby.models import LINGER_MS, Presence, Room, Seat
from lobby.models.presence import Presences


def players(now: int, room: str | None = None) -> QuerySet[Player]:
    """Return everyone online, or those who have joined a room or sit in it, by name."""
    online = Player.objects.filter(id__in=_connections(now, room).values("player"))
    named = online.annotate(playing=F("seat__table__game"), folded=Lower("username"))
    return named.order_by("folded")


def count(now: int, room: str | None = None) -> int:
    return _connections(now, room).people()


def room(row: Room, now: int) -> schemas.Room:
    return schemas.Room(row.slug, row.name, row.rated, count(now, row.slug))


def next_departure(now: int) -> int | None:
    """Return when the next closed connection stops counting as online."""
    lingering = Presence.objects.filter(closed_at__gt=now - LINGER_MS)
    closed_at: int | None = lingering.aggregate(first=Min("closed_at"))["first"]
    return None if closed_at is None else closed_at + LINGER_MS


def is_connected(player: int) -> bool:
    query = """
        SELECT 1 FROM lobby_presence here JOIN live_lease lease ON lease.id = here.lease
        WHERE here.player_id = %s AND here.closed_at IS NULL LIMIT 1
    """
    return bool(sql.execute(query, player))


def _connections(now: int, room: str | None) -> Presences:
    here = Presence.objects.since(now - LINGER_MS)
    if room is None:
        return here
    seated = Seat.objects.filter(table__room__slug=room).values("player")
    return here.filter(Q(room=room) | Q(player__in=seated))
