"""Records who is connected, so that every process can list them."""

from collections.abc import Collection

from django.db import transaction
from django.utils import timezone

from chessdada.live.feed.changes import publish
from chessdada.live.process.batcher import Batcher
from chessdada.live.process.heartbeat import Moment
from chessdada.live.process.serving import Process, Service
from chessdada.live.sockets.connection import Connection
from chessdada.players.models import SEEN_PRECISION, Player
from chessdada.players.topics import PLAYER
from games import schedule
from lobby import time_set_back
from lobby.models import Presence, Seat
from lobby.presence import spectators
from lobby.tables.abandoned import PRIVATE_WAIT_MS
from lobby.topics import ROOM

TIDY_EVERY_MS = 60 * 1000
CONNECTIONS_PER_WRITE = 100  # Moves wait for the writer meanwhile.

Record = tuple[Presence, str]  # a connection's new row, and the room that it has left, if any


class PresenceTracker(Service):
    def __init__(self, process: Process) -> None:
        super().__init__(process)
        self._writes = Batcher[Record, None](
            lambda records: process.database.write_next(_store, records), CONNECTIONS_PER_WRITE
        )
        self._away_writes = Batcher[Connection, None](
            lambda connections: process.database.write(_store_away, connections),
            CONNECTIONS_PER_WRITE,
        )
        self._rooms: dict[Connection, str] = {}
        self._leases_ended = -1  # how many had, when their connections were last closed
        self._tidied_at = 0

    async def hello_fields(self, connection: Connection) -> dict[str, object]:
        await self._record(connection)
        return {}

    async def enter_room(self, connection: Connection, room: str) -> None:
        left, self._rooms[connection] = self._rooms.get(connection, ""), room
        await self._record(connection, left=left)

    async def note_away(self, connection: Connection, away: bool) -> None:
        """Store whether a player is away from a tab. No list shows that, so it is not published."""
        if connection.is_away != away:
            connection.is_away = away
            await self._away_writes.submit(connection)

    async def on_disconnected(self, connection: Connection) -> None:
        await self._record(connection, closed_at=self.process.clock.now())
        self._rooms.pop(connection, None)

    async def every_second(self) -> None:
        process, ended = self.process, self.process.beat.leases_ended
        is_time_to_tidy = abs(process.clock.now() - self._tidied_at) > TIDY_EVERY_MS
        if ended != self._leases_ended or is_time_to_tidy:
            while await process.database.write(lambda: _close_orphans(process.moment)):
                pass
            await process.database.write(spectators.forget_ended_leases)
            self._leases_ended = ended
        if is_time_to_tidy:
            await process.database.write(lambda: _tidy(process.clock.now()))
            self._tidied_at = process.clock.now()

    async def _record(
        self, connection: Connection, closed_at: int | None = None, left: str = ""
    ) -> None:
        if connection.player is not None:
            presence = Presence(
                connection=connection.id,
                lease=connection.lease,
                player_id=connection.player,
                room=self._rooms.get(connection, ""),
                closed_at=closed_at,
            )
            await self._writes.submit((presence, left))


@transaction.atomic
def _store(records: list[Record]) -> None:
    presences, now = [presence for presence, _ in records], timezone.now()
    players = Player.objects.filter(id__in={presence.player_id for presence in presences})
    unseen = players.filter(seen_at__lt=now - SEEN_PRECISION).values_list("id", flat=True)
    if ids := list(unseen):
        Player.objects.filter(id__in=Player.objects.lock(*ids)).update(seen_at=now)
    Presence.objects.bulk_create(
        presences,
        update_conflicts=True,
        unique_fields=["connection"],
        update_fields=["room", "closed_at"],
    )
    _publish(presences, [left for _, left in records])


@transaction.atomic
def _store_away(connections: list[Connection]) -> None:
    for away in (True, False):
        ids = [connection.id for connection in connections if connection.is_away == away]
        Presence.objects.filter(connection__in=ids).update(away=away)


@transaction.atomic
def _close_orphans(moment: Moment) -> bool:
    """Close some of the connections of processes that have died, and say if there were any."""
    orphans = list(Presence.objects.orphaned().order_by("pk")[:CONNECTIONS_PER_WRITE])
    if orphans:
        Presence.objects.filter(pk__in=[each.pk for each in orphans]).update(closed_at=moment.now)
        # Their players' grace must start, also in games that no running process holds.
        seats = Seat.objects.filter(player__in={each.player_id for each in orphans})
        schedule.look_now(seats.values("table"), moment)
        _publish(orphans)
    return bool(orphans)


def _publish(presences: list[Presence], rooms_left: Collection[str] = ()) -> None:
    """Publish the players, and the rooms that they have joined, left or sit in."""
    players = {presence.player_id for presence in presences}
    seated_in = Seat.objects.filter(player__in=players).values_list("table__room__slug", flat=True)
    rooms = {*seated_in, *rooms_left, *(presence.room for presence in presences)}
    publish(*map(PLAYER, players), *map(ROOM, filter(None, rooms)))


@transaction.atomic
def _tidy(now: int) -> None:
    """Forget the sockets that closed long ago, and correct any time that lies in the future."""
    Presence.objects.filter(closed_at__lt=now - PRIVATE_WAIT_MS).delete()
    time_set_back.cap_times(now)
