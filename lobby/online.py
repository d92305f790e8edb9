"""Queries for who is online and what stands in each room."""

import re

from django.db.models import Count, F, Q, QuerySet
from django.db.models.functions import Lower

from chessdada.players.models import Player
from chessdada.wire.refusal import Code, Refusal
from games.models import ID
from lobby import gallery, shapes
from lobby.chat import lines
from lobby.messages import LobbyState, RoomState
from lobby.models import LINGER, Presence, Room, Seat, Table
from lobby.models.seats import Tables

MOST_LISTED = 200


def find_room(slug: str) -> Room:
    room = Room.objects.filter(slug=slug).first() if re.fullmatch(r"[-\w]+", slug) else None
    if room is None:
        raise Refusal(Code.NOT_FOUND, f"There is no room called {slug[:40]!r}.")
    return room


def tables() -> Tables:
    return Table.objects.select_related("room", "host", "opponent", "invited")


def find_table(id: str) -> Table:
    table = tables().filter(id=id).first() if re.fullmatch(ID, id) else None
    if table is None:
        raise Refusal(Code.NOT_FOUND, "That table has closed.")
    return table


def players(now: int, room: Room | None = None) -> QuerySet[Player]:
    """Everyone online, or those who have joined a room or sit in it, by name."""
    here = Presence.objects.since(now - LINGER)
    if room:
        seated = Seat.objects.filter(table__room=room).values("player")
        here = here.filter(Q(room=room.slug) | Q(player__in=seated))
    online = Player.objects.filter(id__in=here.values("player"))
    return online.annotate(playing=F("seat__table__game"), folded=Lower("username")).order_by(
        "folded"
    )


def room(row: Room, now: int) -> shapes.Room:
    return shapes.Room(row.slug, row.name, row.rated, players(now, row).count())


def lobby_state(now: int) -> LobbyState:
    return LobbyState([room(row, now) for row in Room.objects.all()], *_listing(players(now)))


def room_state(slug: str, now: int) -> RoomState:
    row = find_room(slug)
    public = tables().seen().filter(room=row, private=False)
    waiting_first = public.order_by(F("game__started_at").desc(nulls_first=True), "opened_at", "id")
    watching = gallery.counts()
    listed = [shapes.table(each, watching.get(each.id, 0)) for each in waiting_first[:MOST_LISTED]]
    queued = Table.objects.queued().filter(room=row).values_list("initial", "increment")
    queues = queued.annotate(Count("id")).order_by("initial", "increment")[:MOST_LISTED]
    return RoomState(
        slug,
        *_listing(players(now, row)),
        listed,
        [shapes.queue(*queue) for queue in queues],
        is_open := lines.is_open(slug),
        lines.recent(slug, None) if is_open else [],
    )


def _listing(online: QuerySet[Player]) -> tuple[int, list[shapes.Listed]]:
    listed = [shapes.listed(player) for player in online[:MOST_LISTED]]
    return len(listed) if len(listed) < MOST_LISTED else online.count(), listed
