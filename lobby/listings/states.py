"""Reads what the lobby's and a room's lists show, and works out the diff between two readings."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from django.db.models import Count, F

from chessdada.players.models import Player
from chessdada.players.schemas import UNSHOWN
from lobby import schemas
from lobby.chat import lines
from lobby.messages import LobbyDiff, LobbyState, RoomDiff, RoomState
from lobby.models import Room, Table
from lobby.presence import online, spectators
from lobby.tables import finding

State = TypeVar("State", LobbyState, RoomState)
Item = TypeVar("Item")

MAX_LISTED = 200


@dataclass(frozen=True)
class Reading(Generic[State]):
    state: State
    players: set[int] | None  # whose changes it depends on, or None for everyone's
    expires_at: int | None  # when someone who has gone stops being listed


def read_lobby(now: int) -> Reading[LobbyState]:
    listed, count = _players(now, None)
    rooms = [online.room(row, now) for row in Room.objects.all()]
    state = LobbyState(rooms, count, list(map(schemas.listed, listed)))
    return Reading(state, None, online.next_departure(now))


def read_room(slug: str, now: int) -> Reading[RoomState]:
    listed, count = _players(now, slug)
    public = finding.tables().seen().filter(room__slug=slug, private=False)
    waiting_first = F("game__started_at").desc(nulls_first=True)
    tables = list(public.order_by(waiting_first, "opened_at", "id")[:MAX_LISTED])
    watching = spectators.counts([table.id for table in tables if table.game_id])
    state = RoomState(
        slug,
        count,
        list(map(schemas.listed, listed)),
        [schemas.table(table, watching.get(table.id, 0)) for table in tables],
        _queues(slug),
        *lines.switches(slug),
    )
    shown = {player.id for player in listed}
    shown.update(id for table in tables for id in (table.host_id, table.opponent_id) if id)
    # If the list is cut short, a new name can bring anyone into it.
    return Reading(state, shown if count == len(listed) else None, online.next_departure(now))


def lobby_diff(old: LobbyState, new: LobbyState) -> LobbyDiff:
    players, gone = _changes(old.players, new.players, lambda player: player.name)
    return LobbyDiff(new.rooms, new.online, players, gone)


def room_diff(old: RoomState, new: RoomState) -> RoomDiff:
    players, gone = _changes(old.players, new.players, lambda player: player.name)
    tables, closed = _changes(old.tables, new.tables, lambda table: table.id)
    switches = new.chat_open, new.guest_chat
    return RoomDiff(new.room, new.online, players, gone, tables, closed, new.queues, *switches)


def _players(now: int, room: str | None) -> tuple[list[Player], int]:
    """Return the first players by name, and how many there are in all."""
    listed = list(online.players(now, room).defer(*UNSHOWN)[:MAX_LISTED])
    return listed, len(listed) if len(listed) < MAX_LISTED else online.count(now, room)


def _queues(room: str) -> list[schemas.Queue]:
    queued = Table.objects.queued().filter(room__slug=room).values_list("initial", "increment")
    counted = queued.annotate(Count("id")).order_by("initial", "increment")[:MAX_LISTED]
    return [schemas.queue(*queue) for queue in counted]


def _changes(
    old: Iterable[Item], new: Iterable[Item], key: Callable[[Item], str]
) -> tuple[list[Item], list[str]]:
    """Return the items that are new or changed, and the keys of those that have gone."""
    gone = {key(item): item for item in old}
    return [item for item in new if gone.pop(key(item), None) != item], list(gone)
