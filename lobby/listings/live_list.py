"""One list that is read once for all who follow it, and sent as a state and then as diffs."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Collection
from typing import Generic

from msgspec.structs import replace

from chessdada.live.process.serving import Process
from chessdada.live.sockets.connection import Connection
from chessdada.live.sockets.messages import Message
from lobby.listings.states import Reading, State

SECONDS_BETWEEN_DIFFS = 0.25
SECONDS_BETWEEN_READS = 0.02
# A list with more followers than this is sent its diffs less often.
CROWD = 1000
MORE_PAUSES_FOR_A_CROWD = 13


class LiveList(Generic[State]):
    """A diff is the difference between two readings, so a state and its diffs equal a new state."""

    reading: Reading[State]

    def __init__(
        self,
        process: Process,
        group: str,
        read: Callable[[int], Reading[State]],
        diff: Callable[[State, State], Message],
    ) -> None:
        self.group = group
        self._process = process
        self._read: Callable[[int], Reading[State]] = read
        self._diff: Callable[[State, State], Message] = diff
        self._joining: list[asyncio.Future[None]] = []
        self._stale = True
        self._being_read = False
        self._refreshing = False

    async def until_current(self) -> None:
        """Wait until the reading has every delivered change. A crowd's last reading will do."""
        self.expire()
        if not self._followers or not (self._is_current or self._is_crowded):
            self._joining.append(read := self._process.loop.create_future())
            self.mark_stale()
            await read

    def follow(self, connection: Connection, **added: object) -> None:
        """Send the state, with any `added` fields, and from then on the diffs."""
        connection.send(replace(self.reading.seen_with(connection.viewer.sight), **added))
        self._process.hub.follow(connection, self.group)
        self._refresh()

    def mark_stale(self) -> None:
        self._stale = True
        self._refresh()

    def on_players_changed(self, players: Collection[int]) -> None:
        if (
            not self._is_current
            or self.reading.players is None
            or not self.reading.players.isdisjoint(players)
        ):
            self.mark_stale()

    def expire(self) -> None:
        """Have the list read again if time has outdated it, or if its last reading failed."""
        expires_at = self.reading.expires_at if self._is_current else None
        if expires_at is not None and expires_at <= self._process.clock.now():
            self._stale = True
        self._refresh()

    async def read_again(self) -> bool:
        """Read a list that is believed to be current, and say whether it was not."""
        self.expire()
        if not self._is_current or not self._followers:
            return False
        before = self.reading
        found = await self._process.database.read(self._read, self._process.clock.now())
        self.expire()
        missed = self.reading is before and self._is_current and found.differs_from(before)
        if missed:
            self.mark_stale()
        return missed

    @property
    def _followers(self) -> int:
        return len(self._process.hub.followers(self.group))

    @property
    def _is_current(self) -> bool:
        return not (self._stale or self._being_read)

    @property
    def _is_crowded(self) -> bool:
        return self._followers > CROWD

    @property
    def _needs_reading(self) -> bool:
        return self._stale and bool(self._joining or self._followers)

    def _refresh(self) -> None:
        if self._needs_reading and not self._refreshing:
            self._refreshing = True
            self._process.spawn(self._keep_current())

    async def _keep_current(self) -> None:
        try:
            while self._needs_reading:
                for_joiners = bool(self._joining)
                is_quiet = not await self._update() and for_joiners
                await asyncio.sleep(SECONDS_BETWEEN_READS if is_quiet else SECONDS_BETWEEN_DIFFS)
                for _ in range(MORE_PAUSES_FOR_A_CROWD):
                    if self._is_crowded and not self._joining:
                        await asyncio.sleep(SECONDS_BETWEEN_DIFFS)
        finally:
            self._refreshing = False

    async def _update(self) -> bool:
        """Read the list again, and say whether a diff was sent."""
        process, joining, self._joining = self._process, self._joining, []
        self._stale, self._being_read = False, True
        try:
            reading = await process.database.read(self._read, process.clock.now())
        except Exception as error:
            self._stale = True
            for read in (each for each in joining if not each.done()):
                read.set_exception(error)
            raise
        finally:
            self._being_read = False
        changed = bool(self._followers) and reading.differs_from(self.reading)
        if changed:
            self._send_diffs(reading)
        self.reading = reading
        for read in (each for each in joining if not each.done()):
            read.set_result(None)
        return changed

    def _send_diffs(self, reading: Reading[State]) -> None:
        """Send each follower what has changed for them. Those who see alike share one message."""
        by_sight = defaultdict(list)
        for connection in self._process.hub.followers(self.group):
            by_sight[connection.viewer.sight].append(connection)
        for sight, connections in by_sight.items():
            old, new = self.reading.seen_with(sight), reading.seen_with(sight)
            if old != new:
                self._process.hub.send(connections, self._diff(old, new))
