"""Keeps sockets' lists of players and tables current, by one state and then diffs.

A diff is the difference between two states read from the database. So no change needs code of its
own to be listed, whichever process or command made it.
"""

import asyncio
from collections.abc import Callable, Iterable
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from msgspec.structs import replace

from chessdada.live.connection import Connection
from chessdada.live.messages import Message, encode
from chessdada.live.process import Part, Process
from lobby import online
from lobby.chat import lines
from lobby.chat.crier import Crier
from lobby.chat.messages import room_topic
from lobby.messages import LobbyDiff, LobbyState, RoomDiff, RoomState

State = TypeVar("State", bound=Message)
Item = TypeVar("Item")

SECONDS_BETWEEN_DIFFS = 0.25
SECONDS_BETWEEN_READS = 0.02


Tailor = Callable[[State], State]


class _Newcomer(NamedTuple, Generic[State]):
    connection: Connection
    tailor: Tailor[State]
    shown: asyncio.Future[None]


class Feed(Generic[State]):
    """One list, read once for all who follow it."""

    def __init__(
        self,
        process: Process,
        topic: str,
        read: Callable[[int], State],
        diff: Callable[[State, State], Message | None],
    ) -> None:
        self.topic = topic
        self._process = process
        self._read = read
        self._diff = diff
        self._state: State | None = None
        self._newcomers: list[_Newcomer[State]] = []
        self._stale = False
        self._refreshing = False

    async def follow(self, connection: Connection, tailor: Tailor[State] = lambda it: it) -> None:
        """Send a state that was read after this call, as `tailor` cuts it, and then diffs."""
        shown = asyncio.get_running_loop().create_future()
        self._newcomers.append(_Newcomer(connection, tailor, shown))
        self.refresh()
        await shown

    def refresh(self) -> None:
        self._stale = bool(self._newcomers or self._process.hub.followers(self.topic))
        if self._stale and not self._refreshing:
            self._refreshing = True
            self._process.spawn(self._keep_fresh())

    async def _keep_fresh(self) -> None:
        try:
            while self._stale:
                self._stale = False
                told = await self._update()
                await asyncio.sleep(SECONDS_BETWEEN_DIFFS if told else SECONDS_BETWEEN_READS)
        finally:
            self._refreshing = False

    async def _update(self) -> bool:
        """Read the list again, and say whether a diff went out."""
        process, newcomers, self._newcomers = self._process, self._newcomers, []
        try:
            state = await process.database.read(self._read, process.clock.now())
        except Exception as error:
            for *_, shown in newcomers:
                if not shown.done():
                    shown.set_exception(error)
            return False
        before, self._state = self._state, state
        diff = None
        if before is not None and before != state and process.hub.followers(self.topic):
            diff = self._diff(before, state)
        if diff:
            process.hub.tell(self.topic, diff)
        text = encode(state) if newcomers else ""
        for connection, tailor, shown in newcomers:
            if not shown.done():
                theirs = tailor(state)
                connection.send_text(text if theirs is state else encode(theirs))
                process.hub.follow(connection, self.topic)
                shown.set_result(None)
        return diff is not None


class Lists(Part):
    def __init__(self, process: Process) -> None:
        super().__init__(process)
        self._lobby = Feed(process, "lobby", online.lobby_state, _lobby_diff)
        self._rooms: dict[str, Feed[RoomState]] = {}

    async def follow_lobby(self, connection: Connection) -> None:
        await self._lobby.follow(connection)

    async def follow_room(self, connection: Connection, slug: str, ear: lines.Ear) -> None:
        for feed in self._rooms.values():
            self.process.hub.unfollow(connection, feed.topic)
        if slug not in self._rooms:
            read = partial(online.room_state, slug)
            self._rooms[slug] = Feed(self.process, room_topic(slug), read, _room_diff)

        def tailor(state: RoomState) -> RoomState:
            chat = self.process[Crier].history(state.chat, ear)
            return state if len(chat) == len(state.chat) else replace(state, chat=chat)

        await self._rooms[slug].follow(connection, tailor)

    def changed(self) -> None:
        self.hint(None)
        self.refresh()

    def hear(self, detail: None) -> None:
        self.refresh()

    def refresh(self) -> None:
        self._lobby.refresh()
        for feed in self._rooms.values():
            feed.refresh()

    async def sync(self) -> None:
        self.refresh()


def _lobby_diff(old: LobbyState, new: LobbyState) -> LobbyDiff:
    players, gone = _changes(old.players, new.players, lambda player: player.name)
    return LobbyDiff(new.rooms, new.online, players, gone)


def _room_diff(old: RoomState, new: RoomState) -> RoomDiff | None:
    if replace(old, chat=new.chat) == new:
        return None  # Chat has messages of its own.
    players, gone = _changes(old.players, new.players, lambda player: player.name)
    tables, closed = _changes(old.tables, new.tables, lambda table: table.id)
    return RoomDiff(new.room, new.online, players, gone, tables, closed, new.queues, new.chat_open)


def _changes(
    old: Iterable[Item], new: Iterable[Item], key: Callable[[Item], str]
) -> tuple[list[Item], list[str]]:
    """The items that are new or changed, and the keys of those that went."""
    went = {key(item): item for item in old}
    return [item for item in new if went.pop(key(item), None) != item], list(went)
