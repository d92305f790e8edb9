"""Tells all of a player's connections whom they have blocked, whenever that changes."""

from chessdada.live.feed.change_feed import ChangeFeed
from chessdada.live.process.service import Service
from chessdada.live.process.serving import Process
from chessdada.live.sockets.connection import Connection
from chessdada.live.sockets.hub import player_group
from lobby.chat.messages import BlocksChanged
from lobby.moderation import blocks
from lobby.topics import BLOCKS


class BlockAnnouncer(Service):
    def __init__(self, process: Process, feed: ChangeFeed) -> None:
        super().__init__(process)
        self._feed = feed
        feed.subscribe(BLOCKS, self._announce)

    def on_connected(self, connection: Connection) -> None:
        if connection.player is not None:
            self._feed.repeat_if_changed(BLOCKS(connection.player), connection.opened_at)

    async def _announce(self, ids: set[str]) -> None:
        for player in map(int, ids):
            if self.process.hub.followers(player_group(player)):
                names = await self.process.database.read(blocks.blocked_by, player)
                self.process.hub.tell(player_group(player), BlocksChanged(names))
