"""Queries for who is online and what stands in each room."""

import re

from django.db.models import Count, F, Func, IntegerField, Q, QuerySet
from django.db.models.functions import Lower

from chessdada.db.prepared import Prepared, PreparedList
from chessdada.players.models import Player
from chessdada.players.schemas import UNSHOWN, unshown
from chessdada.refusal import Code, Refusal
from games.models import ID
from lobby import schemas
from lobby.chat import lines
from lobby.messages import LobbyState, RoomState
from lobby.models import LINGER_MS, Presence, Room, Seat, Table
from lobby.models.seats import Tables
from lobby.presence import spectators

MAX_LISTED = 200


def find_room(slug: str) -> Room:
    room = _rooms.first(slug) if re.fullmatch(r"[-\w]+", slug) else None
    if room is None:
        raise Refusal(Code.NOT_FOUND, f"There is no room called {slug[:40]!r}.")
    return room


@Prepared
def _rooms(slug: str) -> QuerySet[Room]:
    return Room.objects.filter(slug=slug)


def tables() -> Tables:
    sitters = ("host", "opponent", "invited")
    return Table.objects.select_related("room", *sitters).defer(*unshown(*sitters))


def find_table(id: str) -> Table:
    table = tables().filter(id=id).first() if re.fullmatch(ID, id) else None
    if table is None:
        raise Refusal(Code.NOT_FOUND, "That table has closed.")
    return table


def players(now: int, room: Room | None = None) -> QuerySet[Player]:
    """Everyone online, or those who have joined a room or sit in it, by name."""
    return _by_name(_here(now - LINGER_MS, room.slug if room else None))


def room(row: Room, now: int) -> schemas.Room:
    return schemas.Room(row.slug, row.name, row.rated, sum(_count_in(now - LINGER_MS, row.slug)))


def lobby_state(now: int) -> LobbyState:
    listed = [schemas.listed(player) for player in _listed(now - LINGER_MS)]
    online = len(listed) if len(listed) < MAX_LISTED else sum(_count(now - LINGER_MS))
    return LobbyState([room(row, now) for row in _all_rooms()], online, listed)


def room_state(slug: str, now: int) -> RoomState:
    listed = [schemas.listed(player) for player in _listed_in(now - LINGER_MS, slug)]
    online = len(listed) if len(listed) < MAX_LISTED else sum(_count_in(now - LINGER_MS, slug))
    watching = spectators.counts()
    shown = [schemas.table(table, watching.get(table.id, 0)) for table in _public_tables(slug)]
    queues = [schemas.queue(*queue) for queue in _queues(slug)]
    return RoomState(slug, online, listed, shown, queues, lines.is_open(slug))


def _here(since: int, room: str | None) -> QuerySet[Presence]:
    here = Presence.objects.since(since)
    if room is None:
        return here
    seated = Seat.objects.filter(table__room__slug=room).values("player")
    return here.filter(Q(room=room) | Q(player__in=seated))


def _by_name(here: QuerySet[Presence]) -> QuerySet[Player]:
    online = Player.objects.filter(id__in=here.values("player"))
    named = online.annotate(playing=F("seat__table__game"), folded=Lower("username"))
    return named.order_by("folded")


def _counted(here: QuerySet[Presence]) -> QuerySet[Presence, int]:
    people = Func("player", template="COUNT(DISTINCT %(expressions)s)", output_field=IntegerField())
    return here.values_list(people, flat=True)


@Prepared
def _all_rooms() -> QuerySet[Room]:
    return Room.objects.all()


@PreparedList
def _listed(since: int) -> QuerySet[Player]:
    return _by_name(_here(since, None)).defer(*UNSHOWN)[:MAX_LISTED]


@PreparedList
def _listed_in(since: int, room: str) -> QuerySet[Player]:
    return _by_name(_here(since, room)).defer(*UNSHOWN)[:MAX_LISTED]


@Prepared
def _count(since: int) -> QuerySet[Presence, int]:
    return _counted(_here(since, None))


@Prepared
def _count_in(since: int, room: str) -> QuerySet[Presence, int]:
    return _counted(_here(since, room))


@PreparedList
def _public_tables(room: str) -> QuerySet[Table]:
    public = tables().seen().filter(room__slug=room, private=False)
    waiting_first = F("game__started_at").desc(nulls_first=True)
    return public.order_by(waiting_first, "opened_at", "id")[:MAX_LISTED]


@Prepared
def _queues(room: str) -> QuerySet[Table, tuple[int, int, int]]:
    queued = Table.objects.queued().filter(room__slug=room).values_list("initial", "increment")
    return queued.annotate(Count("id")).order_by("initial", "increment")[:MAX_LISTED]
