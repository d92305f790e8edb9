"""Sends a tournament's state, and then its changes, to the sockets that follow it.

It also tells the lobby's open pages when the list of tournaments changes.
"""

import asyncio
import time

from chessdada.live.feed.change_feed import ChangeFeed
from chessdada.live.process.batcher import Batcher
from chessdada.live.process.serving import Process, Service
from chessdada.live.sockets.connection import Connection
from chessdada.live.sockets.routing import Socket, SocketRouter
from chessdada.players.topics import RENAME
from chessdada.web import scopes
from lobby.listings.states import MAX_LISTED, changes
from lobby.tournaments import messages, schemas, systems
from lobby.tournaments.models import NoSuchTournament, Tournament
from lobby.tournaments.topics import LISTED, TOURNAMENT

PREFIX = "tournament:"
# After a reading, the next waits this many times as long as that one took.
REST = 9

router = SocketRouter()


@router.handles(messages.Join, needs=scopes.PUBLIC)
async def join(socket: Socket, request: messages.Join) -> None:
    await socket.process[TournamentBroadcaster].follow(socket, request.tournament)


class TournamentBroadcaster(Service):
    def __init__(self, process: Process, feed: ChangeFeed) -> None:
        super().__init__(process)
        self._states: dict[str, messages.State] = {}  # as their followers were last told
        self._changed: set[str] = set()
        self._readings = Batcher[str, None](self._read)
        self._is_sending = False
        feed.subscribe(TOURNAMENT, self._on_changed)
        feed.subscribe(LISTED, self._on_list_changed)
        feed.subscribe(RENAME, lambda _: self._on_changed(set(self._states)))

    async def follow(self, connection: Connection, id: str) -> None:
        """Send a tournament's state, and then its diffs in place of any other's."""
        hub = self.process.hub
        await self.process.database.read(Tournament.objects.find, id, connection.viewer)
        if id not in self._states:
            await self._readings.submit(id)
        if id not in self._states:
            raise NoSuchTournament()
        for group in [group for group in connection.groups if group.startswith(PREFIX)]:
            hub.unfollow(connection, group)
        if not connection.closed:
            hub.follow(connection, PREFIX + id)
            connection.send(self._states[id])

    async def _on_changed(self, ids: set[str]) -> None:
        """Note the changes, without making a game's ending wait for a large reading."""
        self._changed |= ids
        for id in ids:
            if not self.process.hub.followers(PREFIX + id):
                self._states.pop(id, None)
        if not self._is_sending:
            self._is_sending = True
            self.process.spawn(self._send_changes())

    async def _on_list_changed(self, groups: set[str]) -> None:
        ids = [int(group) if group else None for group in groups]
        concerned = [
            connection
            for connection in self.process.connections
            if any(group.startswith("room:") for group in connection.groups)
            and any(map(connection.viewer.sees_group, ids))
        ]
        self.process.hub.send(concerned, messages.ListChanged())

    async def every_second(self) -> None:
        """Try again whatever could not be read."""
        if self._changed:
            await self._on_changed(set())

    async def _send_changes(self) -> None:
        try:
            while self._changed:
                id, began = next(iter(self._changed)), time.monotonic()
                await self._readings.submit("")  # Any first reading of it ends, and is followed.
                if self.process.hub.followers(PREFIX + id) or id in self._states:
                    await self._readings.submit(id)
                    await asyncio.sleep(REST * (time.monotonic() - began))
                else:
                    self._changed.discard(id)
        finally:
            self._is_sending = False

    async def _read(self, ids: list[str]) -> None:
        for id in set(ids) - {""}:
            self._changed.discard(id)
            try:
                state = await self.process.database.read_long(_state, id)
            except Exception:
                self._changed.add(id)
                raise
            before = self._states.pop(id, None)
            if state:
                self._states[id] = state
            if before:
                self.process.hub.tell(
                    PREFIX + id, _diff(before, state) if state else messages.Deleted(id)
                )


def _state(id: str) -> messages.State | None:
    tournament = schemas.described().filter(id=id).first()
    if tournament is None:
        return None
    system, boards = systems.of(tournament), tournament.boards.filter(round=tournament.round)
    shown = schemas.boards(system.current(boards)[:MAX_LISTED])
    standings = schemas.standings(system, last=MAX_LISTED)
    return messages.State(schemas.tournament(tournament), shown, standings)


def _diff(old: messages.State, new: messages.State) -> messages.Diff:
    boards, boards_gone = changes(old.boards, new.boards, lambda each: each.board)
    standings, standings_gone = changes(old.standings, new.standings, lambda each: each.player.name)
    return messages.Diff(new.tournament, boards, boards_gone, standings, standings_gone)
