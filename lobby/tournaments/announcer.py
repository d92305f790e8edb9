"""Tells the lobby's open pages that the list of tournaments has changed."""

from chessdada.live.feed.change_feed import ChangeFeed
from chessdada.live.process.service import Service
from chessdada.live.process.serving import Process
from lobby.tournaments.messages import ListChanged
from lobby.tournaments.topics import LISTED


class TournamentAnnouncer(Service):
    def __init__(self, process: Process, feed: ChangeFeed) -> None:
        super().__init__(process)
        feed.subscribe(LISTED, self._on_list_changed)

    async def _on_list_changed(self, groups: set[str]) -> None:
        ids = [int(group) if group else None for group in groups]
        concerned = [
            connection
            for connection in self.process.connections
            if any(group.startswith("room:") for group in connection.groups)
            and any(map(connection.viewer.sees_group, ids))
        ]
        self.process.hub.send(concerned, ListChanged())
