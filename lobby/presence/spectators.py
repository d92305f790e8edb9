"""Counts each live game's spectators, over all processes."""

from django.db import transaction
from django.db.models import QuerySet, Sum

from chessdada.db.prepared import PreparedList
from chessdada.live.connection import Connection
from chessdada.live.models import Lease
from chessdada.live.process import Process, Service
from games.live.connections import GameConnections
from games.messages import game_topic
from lobby.messages import GameSpectators
from lobby.models import Audience


def counts() -> dict[str, int]:
    return dict(_counts())


@PreparedList
def _counts() -> QuerySet[Audience, tuple[str, int]]:
    current = Audience.objects.filter(lease__in=Lease.objects.values("id"))
    return current.values_list("game").annotate(Sum("count"))


class SpectatorCounter(Service):
    def __init__(self, process: Process) -> None:
        super().__init__(process)
        self.counts: dict[str, int] = {}
        self._stored: tuple[int, dict[str, int]] | None = None

    async def every_second(self) -> None:
        process, lease = self.process, self.process.beat.lease
        ours = {
            game: _people(sockets)
            for game, sockets in process[GameConnections].spectators.items()
            if process.hub.followers(game_topic(game))  # Nobody follows a game that has ended.
        }
        if (lease, ours) != self._stored:
            await process.database.write(_store, lease, ours)
            self._stored = (lease, ours)
        before, self.counts = self.counts, await process.database.read(counts)
        for game in before.keys() | self.counts.keys():
            if before.get(game) != self.counts.get(game):
                process.hub.tell(game_topic(game), GameSpectators(game, self.counts.get(game, 0)))


def _people(sockets: set[Connection]) -> int:
    """A player's tabs are one person, but visitors cannot be told apart."""
    return len({socket.player or socket for socket in sockets})


@transaction.atomic
def _store(lease: int, ours: dict[str, int]) -> None:
    Audience.objects.exclude(lease__in=Lease.objects.exclude(id=lease).values("id")).delete()
    Audience.objects.bulk_create(
        Audience(game=game, lease=lease, count=count) for game, count in ours.items()
    )
