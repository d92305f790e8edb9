"""Tells a game's pages when an admin turns chat on or off in its room."""

from chessdada.live.connection import Connection
from chessdada.live.process import Process, Service
from lobby.chat import lines
from lobby.chat.messages import ChatSwitched


class ChatSwitchWatcher(Service):
    def __init__(self, process: Process) -> None:
        super().__init__(process)
        self._told: set[tuple[str, bool]] = set()  # a room, and whether its chat was open

    def watch(self, connection: Connection, room: str, is_open: bool) -> None:
        """Tell the socket, once, when this stops being true."""
        self._told.add((room, is_open))
        self.process.hub.follow(connection, _topic(room, is_open))

    async def every_second(self) -> None:
        hub = self.process.hub
        self._told = {told for told in self._told if hub.followers(_topic(*told))}
        if not self._told:
            return
        rooms = {room for room, _ in self._told}
        for room, is_open in (await self.process.database.read(_switches, rooms)).items():
            outdated = _topic(room, not is_open)
            hub.tell(outdated, ChatSwitched(room, is_open))
            for connection in list(hub.followers(outdated)):
                hub.unfollow(connection, outdated)


def _topic(room: str, is_open: bool) -> str:
    return f"chat:{room}:{is_open}"


def _switches(rooms: set[str]) -> dict[str, bool]:
    return {room: lines.is_open(room) for room in rooms}
