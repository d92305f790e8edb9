"""Tells a finished game's spectators when its rematch starts."""

from collections.abc import Collection

from chessdada.live.feed.change_feed import ChangeFeed
from chessdada.live.process.serving import Process, Service
from games.live.connections import GameConnections
from lobby.messages import GameRematched
from lobby.models import Table
from lobby.topics import REMATCH


def live_rematches(games: Collection[str]) -> dict[str, str]:
    """Return the id of each of these games' rematch, for those that are being played."""
    started = Table.objects.filter(rematch_of__in=games, game__isnull=False)
    return dict(started.values_list("rematch_of", "game"))


class RematchAnnouncer(Service):
    def __init__(self, process: Process, feed: ChangeFeed, games: GameConnections) -> None:
        super().__init__(process)
        self._games = games
        feed.subscribe(REMATCH, self._announce)

    async def _announce(self, games: set[str]) -> None:
        if watched := games & self._games.spectators.keys():
            found = await self.process.database.read(live_rematches, watched)
            for game, rematch in found.items():
                spectators = self._games.spectators.get(game, ())
                self.process.hub.send(spectators, GameRematched(game, rematch))
