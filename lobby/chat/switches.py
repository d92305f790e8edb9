"""Tells a game's pages when an admin changes who may chat in its room."""

from chessdada.live.feed.change_feed import ChangeFeed
from chessdada.live.process.serving import Process, Service
from chessdada.live.sockets.connection import Connection
from chessdada.players.topics import SETTINGS
from lobby.chat import lines
from lobby.chat.lines import Switches
from lobby.chat.messages import ChatSwitched


class ChatSwitchWatcher(Service):
    def __init__(self, process: Process, feed: ChangeFeed) -> None:
        super().__init__(process)
        self._feed = feed
        self._watched: dict[str, set[Switches]] = {}  # for each room, what pages here were told
        feed.subscribe(SETTINGS, lambda _: self.read_all_again())

    def watch(self, connection: Connection, room: str, switches: Switches, read_at: float) -> None:
        """Tell a connection once when `switches`, read at a `time.monotonic()`, are outdated."""
        self._watched.setdefault(room, set()).add(switches)
        self.process.hub.follow(connection, _group(room, switches))
        self._feed.repeat_if_changed(SETTINGS(), read_at)

    async def read_all_again(self) -> bool:
        hub, told = self.process.hub, False
        for room in list(self._watched):
            current = await self.process.database.read(lines.switches, room)
            for outdated in (_group(room, each) for each in self._watched[room] - {current}):
                hub.tell(outdated, ChatSwitched(room, *current))
                for connection in list(hub.followers(outdated)):
                    hub.unfollow(connection, outdated)
                    told = True
        return told


def _group(room: str, switches: Switches) -> str:
    return f"chat:{room}:{switches}"
