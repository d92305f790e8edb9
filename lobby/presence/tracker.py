"""Records who is connected, so that every process can list them."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from chessdada.db.prepared import Prepared
from chessdada.live.batcher import Batcher
from chessdada.live.connection import Connection
from chessdada.live.process import Process, Service
from chessdada.players.models import SEEN_PRECISION, Player
from lobby import clock_changes
from lobby.listings.broadcaster import ListBroadcaster
from lobby.models import Presence
from lobby.tables.abandoned import PRIVATE_WAIT_MS

FORGET_EVERY_MS = 60 * 1000
MAX_AT_ONCE = 100  # Moves wait for the writer meanwhile.


class PresenceTracker(Service):
    def __init__(self, process: Process) -> None:
        super().__init__(process)
        self._writes = Batcher[tuple[Connection, int | None], None](self._write, MAX_AT_ONCE)
        self._rooms: dict[Connection, str] = {}
        self._forgot_at = 0

    async def hello_fields(self, connection: Connection) -> dict[str, object]:
        await self._record(connection)
        return {}

    async def enter(self, connection: Connection, room: str) -> None:
        self._rooms[connection] = room
        await self._record(connection)

    async def on_disconnected(self, connection: Connection) -> None:
        await self._record(connection, closed_at=self.process.clock.now())
        self._rooms.pop(connection, None)

    async def every_second(self) -> None:
        database, now = self.process.database, self.process.clock.now()
        if await database.read(_any_orphaned):
            await database.write(Presence.objects.orphaned().update, closed_at=now)
        if abs(now - self._forgot_at) > FORGET_EVERY_MS:
            await database.write(lambda: _tidy(self.process.clock.now()))
            self._forgot_at = now

    async def _record(self, connection: Connection, closed_at: int | None = None) -> None:
        if connection.player is not None:
            await self._writes.submit((connection, closed_at))

    async def _write(self, changes: list[tuple[Connection, int | None]]) -> None:
        presences = [
            Presence(
                connection=connection.id,
                lease=connection.lease,
                player_id=connection.require_player_id(),
                room=self._rooms.get(connection, ""),
                closed_at=closed_at,
            )
            for connection, closed_at in changes
        ]
        await self.process.database.write_next(_store, presences)
        self.process[ListBroadcaster].changed()


@transaction.atomic
def _store(presences: list[Presence]) -> None:
    now = timezone.now()
    players = Player.objects.filter(id__in={presence.player_id for presence in presences})
    if unseen := list(
        players.filter(seen_at__lt=now - SEEN_PRECISION).values_list("id", flat=True)
    ):
        Player.objects.filter(id__in=Player.objects.lock(*unseen)).update(seen_at=now)
    Presence.objects.bulk_create(
        presences,
        update_conflicts=True,
        unique_fields=["connection"],
        update_fields=["room", "closed_at"],
    )


def _tidy(now: int) -> None:
    """Forget the sockets that closed long ago, and correct any time that lies in the future."""
    Presence.objects.filter(closed_at__lt=now - PRIVATE_WAIT_MS).delete()
    clock_changes.cap_times(now)


@Prepared
def _any_orphaned() -> QuerySet[Presence, str]:
    return Presence.objects.orphaned().values_list("pk", flat=True)[:1]
