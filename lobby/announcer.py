"""Tells all of a player's connections when their blocks, daily games or offers have changed."""

from collections.abc import Callable
from functools import partial

from chessdada.live.feed.change_feed import ChangeFeed
from chessdada.live.process.serving import Process, Service
from chessdada.live.sockets.connection import Connection, player_group
from chessdada.live.sockets.messages import Message
from lobby.chat.messages import BlocksChanged
from lobby.daily import listing
from lobby.messages import DailyChanged
from lobby.moderation import blocks
from lobby.topics import BLOCKS, DAILY


class PlayerAnnouncer(Service):
    def __init__(self, process: Process, feed: ChangeFeed) -> None:
        super().__init__(process)
        self._feed = feed
        feed.subscribe(BLOCKS, partial(self._announce, self._blocks))
        feed.subscribe(DAILY, partial(self._announce, self._daily))

    def on_connected(self, connection: Connection) -> None:
        if connection.player is not None:
            self._feed.repeat_if_changed(BLOCKS(connection.player), connection.opened_at)

    async def _announce(self, read: Callable[[int], Message], ids: set[str]) -> None:
        hub = self.process.hub
        for player in map(int, ids):
            if hub.followers(player_group(player)):
                hub.tell(player_group(player), await self.process.database.read(read, player))

    def _blocks(self, player: int) -> Message:
        return BlocksChanged(blocks.blocked_by(player))

    def _daily(self, player: int) -> Message:
        return DailyChanged(*listing.waiting_for(player).count(self.process.clock.now()))
