"""Tells a player's connections when their daily games or offers have changed."""

from chessdada.live.feed.change_feed import ChangeFeed
from chessdada.live.process.service import Service
from chessdada.live.process.serving import Process
from chessdada.live.sockets.hub import player_group
from chessdada.live.sockets.messages import Message
from lobby.daily import listing
from lobby.topics import DAILY


class DailyChanged(Message, tag="daily.changed"):
    my_move: int  # the number of games in which it is the player's move
    offers: int  # the number that name them


class DailyAnnouncer(Service):
    def __init__(self, process: Process, feed: ChangeFeed) -> None:
        super().__init__(process)
        feed.subscribe(DAILY, self._on_changed)

    async def _on_changed(self, ids: set[str]) -> None:
        hub = self.process.hub
        for player in map(int, ids):
            if hub.followers(player_group(player)):
                counts = await self.process.database.read(
                    listing.count_waiting, player, self.process.clock.now()
                )
                hub.tell(player_group(player), DailyChanged(*counts))
