"""Keeps sockets' lists of players and tables current, by one state and then diffs.

A diff is the difference between two states read from the database. So no change needs code of its
own to be listed, whichever process or command made it.
"""

import asyncio
from collections.abc import Callable, Iterable
from functools import partial
from typing import Generic, TypeVar

from msgspec.structs import replace

from chessdada.live.connection import Connection
from chessdada.live.messages import Message
from chessdada.live.process import Process, Service
from lobby.chat.broadcaster import ChatBroadcaster
from lobby.chat.messages import room_topic
from lobby.messages import LobbyDiff, LobbyState, RoomDiff, RoomState
from lobby.presence import online

State = TypeVar("State", bound=Message)
Item = TypeVar("Item")

SECONDS_BETWEEN_DIFFS = 0.25
SECONDS_BETWEEN_READS = 0.02
# A list with more followers than this is a crowd's, and is told less often.
CROWD = 1000
MORE_PAUSES_FOR_A_CROWD = 13


class LiveList(Generic[State]):
    """One list, read once for all who follow it."""

    state: State

    def __init__(
        self,
        process: Process,
        topic: str,
        read: Callable[[int], State],
        diff: Callable[[State, State], Message],
    ) -> None:
        self.topic = topic
        self._process = process
        self._read = read
        self._diff = diff
        self._waiting: list[asyncio.Future[None]] = []
        self._stale = False
        self._refreshing = False

    async def freshen(self) -> None:
        """Wait until `state` was read after this call. A crowd's last one will do."""
        if not self._crowded:
            self._waiting.append(read := asyncio.get_running_loop().create_future())
            self.refresh()
            await read

    def follow(self, connection: Connection, **added: object) -> None:
        connection.send(replace(self.state, **added))
        self._process.hub.follow(connection, self.topic)

    def refresh(self) -> None:
        self._stale = bool(self._waiting or self._process.hub.followers(self.topic))
        if self._stale and not self._refreshing:
            self._refreshing = True
            self._process.spawn(self._keep_fresh())

    @property
    def _crowded(self) -> bool:
        return len(self._process.hub.followers(self.topic)) > CROWD

    async def _keep_fresh(self) -> None:
        try:
            while self._stale:
                self._stale, asked = False, bool(self._waiting)
                told = await self._update()
                quiet = asked and not told
                await asyncio.sleep(SECONDS_BETWEEN_READS if quiet else SECONDS_BETWEEN_DIFFS)
                for _ in range(MORE_PAUSES_FOR_A_CROWD):
                    if self._crowded and not self._waiting:
                        await asyncio.sleep(SECONDS_BETWEEN_DIFFS)
        finally:
            self._refreshing = False

    async def _update(self) -> bool:
        """Read the list again, and say whether a diff went out."""
        process, waiting, self._waiting = self._process, self._waiting, []
        try:
            state = await process.database.read(self._read, process.clock.now())
        except Exception as error:
            for read in waiting:
                if not read.done():
                    read.set_exception(error)
            return False
        told = bool(process.hub.followers(self.topic)) and state != self.state
        if told:
            process.hub.tell(self.topic, self._diff(self.state, state))
        self.state = state
        for read in waiting:
            if not read.done():
                read.set_result(None)
        return told


class ListBroadcaster(Service):
    def __init__(self, process: Process) -> None:
        super().__init__(process)
        self._lobby = LiveList(process, "lobby", online.lobby_state, _lobby_diff)
        self._rooms: dict[str, LiveList[RoomState]] = {}

    async def follow_lobby(self, connection: Connection) -> None:
        await self._lobby.freshen()
        self._lobby.follow(connection)

    async def follow_room(self, connection: Connection, slug: str) -> None:
        for feed in self._rooms.values():
            self.process.hub.unfollow(connection, feed.topic)
        if slug not in self._rooms:
            read = partial(online.room_state, slug)
            self._rooms[slug] = LiveList(self.process, room_topic(slug), read, _room_diff)
        await (feed := self._rooms[slug]).freshen()
        chat = await self.process[ChatBroadcaster].history(slug, None, connection.player)
        feed.follow(connection, chat=chat if feed.state.chat_open else [])

    def changed(self) -> None:
        self.hint(None)
        self.refresh()

    def hear(self, detail: None) -> None:
        self.refresh()

    def refresh(self) -> None:
        self._lobby.refresh()
        for feed in self._rooms.values():
            feed.refresh()

    async def every_second(self) -> None:
        self.refresh()


def _lobby_diff(old: LobbyState, new: LobbyState) -> LobbyDiff:
    players, gone = _changes(old.players, new.players, lambda player: player.name)
    return LobbyDiff(new.rooms, new.online, players, gone)


def _room_diff(old: RoomState, new: RoomState) -> RoomDiff:
    players, gone = _changes(old.players, new.players, lambda player: player.name)
    tables, closed = _changes(old.tables, new.tables, lambda table: table.id)
    return RoomDiff(new.room, new.online, players, gone, tables, closed, new.queues, new.chat_open)


def _changes(
    old: Iterable[Item], new: Iterable[Item], key: Callable[[Item], str]
) -> tuple[list[Item], list[str]]:
    """The items that are new or changed, and the keys of those that went."""
    went = {key(item): item for item in old}
    return [item for item in new if went.pop(key(item), None) != item], list(went)
