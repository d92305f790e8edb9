"""Counts each live game's spectators, over all processes."""

from collections.abc import Collection, Iterable

from django.db import transaction
from django.db.models import Sum

from chessdada.live.feed.change_feed import ChangeFeed
from chessdada.live.feed.changes import publish
from chessdada.live.models import Lease
from chessdada.live.process.serving import Process, Service
from chessdada.live.sockets.connection import Connection
from games.live.connections import GameConnections
from games.messages import game_group
from lobby.messages import GameSpectators
from lobby.models import Audience, Table
from lobby.topics import ROOM, SPECTATORS


def counts(games: Collection[str]) -> dict[str, int]:
    """Return how many people watch each of these games. One that nobody watches is left out."""
    return dict(Audience.objects.filter(game__in=games).values_list("game").annotate(Sum("count")))


class SpectatorCounter(Service):
    """Stores this process's share of each count once a second, and tells sockets the total."""

    def __init__(self, process: Process, feed: ChangeFeed, games: GameConnections) -> None:
        super().__init__(process)
        self._games = games
        self._lease = 0
        self._stored: dict[str, int] = {}
        self._told: dict[str, int] = {}
        feed.subscribe(SPECTATORS, self._read)

    async def every_second(self) -> None:
        if self._lease != self.process.beat.lease:
            self._lease, self._stored = self.process.beat.lease, {}
        ours = {
            game: _people(connections)
            for game, connections in self._games.spectators.items()
            if self._is_followed(game)  # Nobody follows a game that has ended.
        }
        games = ours.keys() | self._stored.keys()
        if changed := {id: ours.get(id, 0) for id in games if ours.get(id) != self._stored.get(id)}:
            await self.process.database.write(_store, self._lease, changed)
            self._stored = ours
        self._told = {game: count for game, count in self._told.items() if self._is_followed(game)}

    async def read_all_again(self) -> bool:
        return await self._read(list(self._told))

    async def _read(self, games: Iterable[str]) -> bool:
        """Tell these games' sockets of any new count, and say whether there was one."""
        followed, told = list(filter(self._is_followed, games)), False
        found = await self.process.database.read(counts, followed) if followed else {}
        for game in followed:
            if (count := found.get(game, 0)) != self._told.get(game):
                self._told[game], told = count, True
                self.process.hub.tell(game_group(game), GameSpectators(game, count))
        return told

    def _is_followed(self, game: str) -> bool:
        return bool(self.process.hub.followers(game_group(game)))


@transaction.atomic
def forget_ended_leases() -> None:
    """Delete the spectators of processes that have died."""
    gone = Audience.objects.exclude(lease__in=Lease.objects.values("id"))
    if games := set(gone.values_list("game", flat=True)):
        gone.delete()
        _publish(games)


def _people(connections: set[Connection]) -> int:
    """Count a player's tabs as one person. Visitors cannot be told apart."""
    return len({connection.player or connection for connection in connections})


@transaction.atomic
def _store(lease: int, changed: dict[str, int]) -> None:
    Audience.objects.filter(lease=lease, game__in=changed).delete()
    Audience.objects.bulk_create(
        Audience(game=game, lease=lease, count=count) for game, count in changed.items() if count
    )
    _publish(changed)


def _publish(games: Collection[str]) -> None:
    rooms = Table.objects.filter(id__in=games).values_list("room__slug", flat=True)
    publish(*map(SPECTATORS, games), *map(ROOM, rooms))
