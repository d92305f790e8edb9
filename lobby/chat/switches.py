"""Tells a game's pages when an admin turns chat on or off in its room."""

from chessdada.live.connection import Connection
from chessdada.live.feed import ChangeFeed
from chessdada.live.process import Process
from chessdada.live.service import Service
from chessdada.players.topics import SETTINGS
from lobby.chat import lines
from lobby.chat.messages import ChatSwitched


class ChatSwitchWatcher(Service):
    def __init__(self, process: Process, feed: ChangeFeed) -> None:
        super().__init__(process)
        self._feed = feed
        self._rooms: set[str] = set()  # every room that has been watched here
        feed.subscribe(SETTINGS, lambda _: self.read_all_again())

    def watch(self, connection: Connection, room: str, is_open: bool, read_at: float) -> None:
        """Tell a connection once when `is_open`, read at a `time.monotonic()`, stops being true."""
        self._rooms.add(room)
        self.process.hub.follow(connection, _group(room, is_open))
        self._feed.repeat_if_changed(SETTINGS(), read_at)

    async def read_all_again(self) -> bool:
        hub, told = self.process.hub, False
        for room in list(self._rooms):
            is_open = await self.process.database.read(lines.is_open, room)
            outdated = _group(room, not is_open)
            hub.tell(outdated, ChatSwitched(room, is_open))
            for connection in list(hub.followers(outdated)):
                hub.unfollow(connection, outdated)
                told = True
        return told


def _group(room: str, is_open: bool) -> str:
    return f"chat:{room}:{is_open}"
