"""Decides whom a closed site lets in, and keeps open connections to what they may now see."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import islice

from chessdada.live.feed.change_feed import ChangeFeed
from chessdada.live.process.serving import Process, Service
from chessdada.live.sockets.connection import MEMBERS_ONLY, RESTARTING, Connection, player_group
from chessdada.players.groups import visibility
from chessdada.players.models import Club
from chessdada.players.topics import ACCESS, RENAME, SETTINGS
from chessdada.web import viewer as rule
from chessdada.web.viewer import Viewer
from games.messages import game_group
from lobby.models import Room
from lobby.tables import limited, writing
from lobby.tables.tracker import SeatTracker
from lobby.topics import ROOM_LIMITED

PLAYERS_PER_READ = 200


def with_last_game(viewer: Viewer) -> Viewer:
    """Let a stranger whom the site keeps out reach the game that they are playing."""
    seat = writing.seat_of(viewer.player) if viewer.player and not viewer.may_enter else None
    return replace(viewer, finishing=seat.table) if seat and seat.playing else viewer


def viewer(player: int | None) -> Viewer:
    return with_last_game(visibility.viewer(player))


def admit(player: int | None) -> Viewer:
    """Return the viewer behind a new connection, or refuse one whom a closed site keeps out."""
    found = viewer(player)
    found.check_may_enter(found.finishing)
    return found


class AccessWatcher(Service):
    """Closes a connection when what it may see changes. Its client connects again, and starts anew.

    That would cost a player time, so the connection of one who is in a game stays until the game
    ends. Meanwhile it follows nothing else.
    """

    def __init__(self, process: Process, feed: ChangeFeed, seats: SeatTracker) -> None:
        super().__init__(process)
        self.members_only = False  # as last read, for when the database cannot be reached
        self._feed = feed
        self._seats = seats
        self._closing: dict[Connection, bool] = {}  # and whether its game was over a second ago
        feed.subscribe(ACCESS, self._on_access_changed)
        feed.subscribe(RENAME, lambda keys: self._check_players(key.split("/")[0] for key in keys))
        feed.subscribe(SETTINGS, lambda _: self.read_all_again())
        feed.subscribe(ROOM_LIMITED, self._on_rooms_limited)

    async def start(self) -> None:
        self.members_only = (await self.process.database.read(Club.current)).members_only

    def on_connected(self, connection: Connection) -> None:
        if not connection.viewer.may_enter:
            self._closing[connection] = False
        for topic in (ACCESS(), ACCESS(connection.player or ""), SETTINGS()):
            self._feed.repeat_if_changed(topic, connection.opened_at)

    async def on_disconnected(self, connection: Connection) -> None:
        self._closing.pop(connection, None)

    async def every_second(self) -> None:
        """Close the connections whose game is over, once they have been told what it was worth."""
        for connection, was_over in self._closing.items():
            self._closing[connection] = self._seats.game_of(connection) is None
            if was_over and self._closing[connection]:
                _close(connection)

    async def read_all_again(self) -> bool:
        await self.start()
        return await self._check([each for each in self.process.connections if each.had_hello])

    async def _on_access_changed(self, keys: set[str]) -> None:
        await (self.read_all_again() if "" in keys else self._check_players(keys))
        await self._close_hidden_tables()

    async def _on_rooms_limited(self, slugs: set[str]) -> None:
        rooms = Room.objects.filter(slug__in=slugs).values_list("group", flat=True)
        groups = await self.process.database.read(set, rooms)
        for connection in list(self.process.connections):
            if not all(map(connection.viewer.sees_group, groups)):
                self._close_soon(connection)
        await self._close_hidden_tables()

    async def _close_hidden_tables(self) -> None:
        if await self.process.database.read(limited.hidden_tables):
            await self.process.database.write(limited.close_hidden_tables)

    async def _check_players(self, ids: Iterable[str]) -> None:
        hub = self.process.hub
        await self._check([each for id in ids for each in hub.followers(player_group(int(id)))])

    async def _check(self, connections: Collection[Connection]) -> bool:
        """Read these connections' viewers again, and say whether any now sees something else."""
        players = iter({each.player for each in connections})
        viewers: dict[int | None, Viewer] = {}
        while some := list(islice(players, PLAYERS_PER_READ)):
            viewers |= await self.process.database.read(visibility.viewers, some)
        changed = False
        for connection in connections:
            before, now = connection.viewer, viewers[connection.player]
            if (before.sight, before.may_enter) != (now.sight, now.may_enter):
                changed |= not connection.closed
                connection.viewer = replace(now, finishing=self._seats.game_of(connection))
                self._close_soon(connection)
        return changed

    def _close_soon(self, connection: Connection) -> None:
        game = self._seats.game_of(connection)
        if game is None or connection.player is None:
            _close(connection)
            return
        self._closing[connection] = False
        for group in connection.groups - {player_group(connection.player), game_group(game)}:
            self.process.hub.unfollow(connection, group)


def _close(connection: Connection) -> None:
    if connection.viewer.may_enter:
        connection.close(RESTARTING, "What you may see has changed. Connect again.")
    else:
        connection.close(MEMBERS_ONLY, str(rule.MEMBERS_ONLY))
