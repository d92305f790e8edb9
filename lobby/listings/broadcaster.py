"""Keeps the lists of players and tables current for the sockets that follow them."""

from functools import partial
from typing import Any

from chessdada.live.feed.change_feed import ChangeFeed
from chessdada.live.feed.query_cache import QueryCache
from chessdada.live.process.serving import Process, Service
from chessdada.live.sockets.connection import Connection
from chessdada.players.names.shown_names import read_namesakes
from chessdada.players.topics import NAMES, PLAYER, SETTINGS
from lobby.chat.broadcaster import ChatBroadcaster
from lobby.chat.messages import room_group
from lobby.listings import states
from lobby.listings.live_list import LiveList
from lobby.messages import LOBBY_GROUP, RoomState
from lobby.topics import ROOM, SEAT


class ListBroadcaster(Service):
    def __init__(
        self, process: Process, feed: ChangeFeed, chat: ChatBroadcaster, cache: QueryCache
    ) -> None:
        super().__init__(process)
        self._feed = feed
        self._chat = chat
        self._namesakes = partial(cache.get, NAMES(), read_namesakes)
        read = partial(states.read_lobby, self._namesakes)
        self._lobby = LiveList(process, LOBBY_GROUP, read, states.lobby_diff)
        self._rooms: dict[str, LiveList[RoomState]] = {}
        feed.subscribe(PLAYER, self._on_players_changed)
        feed.subscribe(SEAT, self._on_players_changed)  # A list shows games in other rooms too.
        feed.subscribe(ROOM, self._on_rooms_changed)
        feed.subscribe(SETTINGS, lambda _: self._on_rooms_changed(set(self._rooms)))

    async def follow_lobby(self, connection: Connection) -> None:
        await self._feed.deliver_own()
        await self._lobby.until_current()
        self._lobby.follow(connection)

    async def follow_room(self, connection: Connection, slug: str) -> None:
        """Follow a room's list and chat, in place of any other room's."""
        for room in self._rooms.values():
            self.process.hub.unfollow(connection, room.group)
        if slug not in self._rooms:
            read = partial(states.read_room, self._namesakes, slug)
            self._rooms[slug] = LiveList(self.process, room_group(slug), read, states.room_diff)
        await self._feed.deliver_own()
        await (room := self._rooms[slug]).until_current()
        chat = await self._chat.history(slug, None, connection.viewer)
        room.follow(connection, chat=chat if room.reading.state.chat_open else [])

    async def every_second(self) -> None:
        for each in self._lists:
            each.expire()

    async def read_all_again(self) -> bool:
        return any([await each.read_again() for each in self._lists])

    @property
    def _lists(self) -> list[LiveList[Any]]:
        return [self._lobby, *self._rooms.values()]

    async def _on_players_changed(self, ids: set[str]) -> None:
        players = set(map(int, ids))
        for each in self._lists:
            each.on_players_changed(players)

    async def _on_rooms_changed(self, slugs: set[str]) -> None:
        self._lobby.mark_stale()  # It counts each room's players, and shows who is playing.
        for slug in slugs & self._rooms.keys():
            self._rooms[slug].mark_stale()
