"""Reads what the lobby's and a room's lists show, and works out the diff between two readings."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from django.db.models import Count, F
from msgspec.structs import replace

from chessdada.players.models import Player
from chessdada.players.names.shown_names import Namesakes
from chessdada.players.schemas import UNSHOWN
from chessdada.web.viewer import Sight
from lobby import schemas
from lobby.chat import lines
from lobby.messages import LobbyDiff, LobbyState, RoomDiff, RoomState
from lobby.models import Room, Table
from lobby.presence import online, spectators
from lobby.tables import finding

State = TypeVar("State", LobbyState, RoomState)
Item = TypeVar("Item")
Key = TypeVar("Key")

MAX_LISTED = 200
PUBLIC, EVERYTHING = Sight(), Sight(groups=None, full_names=None)


@dataclass(frozen=True)
class Reading(Generic[State]):
    """A list as a visitor sees it, with what some viewers see besides."""

    state: State
    players: set[int] | None  # whose changes it depends on, or None for everyone's
    expires_at: int | None  # when someone who has gone stops being listed
    rows: list[Player]  # those of the state's players
    rooms: list[tuple[int | None, schemas.Room]]  # the lobby's, each with its group
    namesakes: Namesakes

    def seen_with(self, sight: Sight) -> State:
        players = [
            schemas.listed(row, sight, self.namesakes) if _shows_more(row, sight) else public
            for row, public in zip(self.rows, self.state.players, strict=True)
        ]
        if isinstance(self.state, RoomState):
            return replace(
                self.state, players=players, chat_open=self.state.chat_open and sight.chat
            )
        rooms = [room for group, room in self.rooms if sight.has_group(group)]
        return replace(self.state, players=players, rooms=rooms)

    def differs_from(self, other: "Reading[State]") -> bool:
        """Say whether anyone could see a difference."""
        return (self.state, self.rooms) != (other.state, other.rooms) or (
            self.seen_with(EVERYTHING) != other.seen_with(EVERYTHING)
        )


def _shows_more(row: Player, sight: Sight) -> bool:
    group = vars(row)["playing_in"]
    return bool(
        (group and sight.has_group(group)) or (row.full_name and sight.has_full_name(row.id))
    )


def read_lobby(namesakes: Callable[[], Namesakes], now: int) -> Reading[LobbyState]:
    listed, count = _players(now, None)
    counts = online.counts_by_room(now)
    rooms = [(row.group_id, schemas.room(row, counts[row.slug])) for row in Room.objects.all()]
    state = LobbyState(
        [room for group, room in rooms if group is None],
        count,
        [schemas.listed(row, PUBLIC, {}) for row in listed],
    )
    return Reading(state, None, online.next_departure(now), listed, rooms, namesakes())


def read_room(namesakes: Callable[[], Namesakes], slug: str, now: int) -> Reading[RoomState]:
    listed, count = _players(now, slug)
    public = finding.tables().seen().filter(room__slug=slug, private=False)
    waiting_first = F("game__started_at").desc(nulls_first=True)
    tables = list(public.order_by(waiting_first, "opened_at", "id")[:MAX_LISTED])
    watching = spectators.counts([table.id for table in tables if table.game_id])
    state = RoomState(
        slug,
        count,
        [schemas.listed(row, PUBLIC, {}) for row in listed],
        [schemas.table(table, watching.get(table.id, 0)) for table in tables],
        _queues(slug),
        *lines.switches(slug),
    )
    shown = {player.id for player in listed}
    shown.update(id for table in tables for id in (table.host_id, table.opponent_id) if id)
    # If the list is cut short, a new name can bring anyone into it.
    players = shown if count == len(listed) else None
    return Reading(state, players, online.next_departure(now), listed, [], namesakes())


def lobby_diff(old: LobbyState, new: LobbyState) -> LobbyDiff:
    players, gone = changes(old.players, new.players, lambda player: player.name)
    return LobbyDiff(new.rooms, new.online, players, gone)


def room_diff(old: RoomState, new: RoomState) -> RoomDiff:
    players, gone = changes(old.players, new.players, lambda player: player.name)
    tables, closed = changes(old.tables, new.tables, lambda table: table.id)
    switches = new.chat_open, new.guest_chat, new.phrases
    return RoomDiff(new.room, new.online, players, gone, tables, closed, new.queues, *switches)


def _players(now: int, room: str | None) -> tuple[list[Player], int]:
    """Return the first players by name, and how many there are in all."""
    listed = list(online.players(now, room).defer(*UNSHOWN)[:MAX_LISTED])
    return listed, len(listed) if len(listed) < MAX_LISTED else online.count(now, room)


def _queues(room: str) -> list[schemas.Queue]:
    queued = Table.objects.queued().filter(room__slug=room).values_list("initial", "increment")
    counted = queued.annotate(Count("id")).order_by("initial", "increment")[:MAX_LISTED]
    return [schemas.queue(*queue) for queue in counted]


def changes(
    old: Iterable[Item], new: Iterable[Item], key: Callable[[Item], Key]
) -> tuple[list[Item], list[Key]]:
    """Return the items that are new or changed, and the keys of those that have gone."""
    gone = {key(item): item for item in old}
    return [item for item in new if gone.pop(key(item), None) != item], list(gone)
