"""Tells the pages that show a waiting table what becomes of it."""

from collections.abc import Collection
from typing import NamedTuple

from chessdada.live.feed.change_feed import ChangeFeed
from chessdada.live.process.serving import Process, Service
from chessdada.live.sockets.connection import Connection
from chessdada.players.topics import PLAYER
from chessdada.web.viewer import Viewer
from games.models import Game
from lobby import queries
from lobby.messages import TableStatus
from lobby.models import Table
from lobby.topics import SEAT

MAX_WATCHED = 2  # by one connection: its own table, and the one whose link it has open


class _Reading(NamedTuple):
    status: TableStatus
    players: set[int]  # those whose changes can change the status


class TableWatcher(Service):
    def __init__(self, process: Process, feed: ChangeFeed) -> None:
        super().__init__(process)
        # What each connection was last told of its tables, or None until the first reading.
        self._told: dict[Connection, dict[str, _Reading | None]] = {}
        feed.subscribe(SEAT, self._on_players_changed)
        feed.subscribe(PLAYER, self._on_players_changed)

    async def watch(self, connection: Connection, table: str) -> None:
        """Send a table's status now, and again whenever it changes."""
        if await self.process.database.read(_is_hidden, table, connection.viewer):
            connection.send(TableStatus(table, False, None, None))
            return
        watched = self._told.setdefault(connection, {})
        watched[table] = None
        if len(watched) > MAX_WATCHED:
            del watched[next(iter(watched))]
        await self._read({table})

    async def on_disconnected(self, connection: Connection) -> None:
        self._told.pop(connection, None)

    async def read_all_again(self) -> bool:
        return await self._read({table for watched in self._told.values() for table in watched})

    async def _on_players_changed(self, ids: set[str]) -> None:
        changed = set(map(int, ids))
        await self._read(
            {
                table
                for watched in self._told.values()
                for table, told in watched.items()
                if told is None or told.players & changed
            }
        )

    async def _read(self, tables: set[str]) -> bool:
        """Tell these tables' watchers of any new status, and say whether one had changed."""
        if not tables:
            return False
        found, changed = await self.process.database.read(_read_tables, tables), False
        for connection, watched in self._told.items():
            for table in tables & watched.keys():
                told, reading = watched[table], found[table]
                if told is None or told.status != reading.status:
                    connection.send(reading.status)
                    changed |= told is not None
                watched[table] = reading
                if not reading.status.waiting:
                    del watched[table]
        return changed


def _is_hidden(id: str, viewer: Viewer) -> bool:
    waiting = (
        Table.objects.live().filter(id=id, game=None).exclude(viewer.group_is_seen("room__group"))
    )
    game = Game.objects.filter(id=id).defer("final").first()
    return not game.is_seen_by(viewer) if game else waiting.exists()


def _read_tables(ids: Collection[str]) -> dict[str, _Reading]:
    found = {}
    waiting = Table.objects.live().filter(id__in=ids, game=None)
    for id, host, invited in waiting.values_list("id", "host", "invited"):
        is_online = queries.is_connected(invited) if invited else None
        found[id] = _Reading(TableStatus(id, True, None, is_online), {host, invited or host})
    started = set(Game.objects.filter(id__in=ids).values_list("id", flat=True))
    for id in set(ids) - found.keys():
        found[id] = _Reading(TableStatus(id, False, id if id in started else None, None), set())
    return found
