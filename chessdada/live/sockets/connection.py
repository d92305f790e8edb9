"""This process's open sockets and streams, and the hub that sends messages to them.

Channels' layers drop messages when a queue is full, which must never happen to a move. The hub
never waits, so a stalled spectator cannot hold up a game, and it frames a message only once.
"""

from __future__ import annotations

import asyncio
import itertools
from collections import deque
from collections.abc import Collection
from typing import Protocol

from django.conf import settings
from msgspec import UNSET

from chessdada.live.sockets.messages import Message, Outgoing, Ping
from chessdada.refusal import NotSignedIn
from chessdada.web.scopes import Caller, Needs
from chessdada.web.viewer import Viewer

ROUND_TRIPS_KEPT = 5
# A crowd is written to a slice at a time. Without the pauses, the database threads would have to
# win the interpreter's lock back from the event loop several times for each statement.
SLICE = 20
SECONDS_BETWEEN_SLICES = 0.001

# Close codes.
RESTARTING = 1012
SIGNED_OUT = 4001
TOO_MANY_SOCKETS = 4002
MEMBERS_ONLY = 4003


class Outlet(Protocol):
    """Writes to a connection's peer. Neither call waits, so a slow reader holds up nobody else."""

    def write_messages(self, messages: list[Outgoing], language: str) -> None: ...

    def write_close(self, code: int, reason: str) -> None: ...


class Connection:
    """One socket or stream: whose it is, what waits to be sent on it, and its round trip."""

    def __init__(
        self,
        hub: Hub,
        lease: int,
        caller: Caller | None,
        viewer: Viewer,
        outlet: Outlet,
        opened_at: float,
    ) -> None:
        """`opened_at` is a `time.monotonic()` from before the caller was identified."""
        self.lease = lease
        self.id = f"{self.lease}.{next(hub.serials)}"
        self.caller = caller
        self.viewer = viewer
        self.player = caller.player if caller else None
        self.opened_at = opened_at
        self.groups: set[str] = set()
        self.language: str = settings.LANGUAGE_CODE
        self.had_hello = False
        self.is_away = False  # Its player has said that they are not looking at it.
        self.closed = False
        self.unsent: list[Outgoing] = []  # what the hub is about to write
        self._hub = hub
        self._outlet = outlet
        self._pings = 0
        self._unanswered: dict[int, int] = {}
        self._round_trips: list[int] = []

    def require_player_id(self) -> int:
        """Return the player's id, or refuse a visitor."""
        if self.player is None:
            raise NotSignedIn()
        return self.player

    @property
    def api_client(self) -> Caller | None:
        """The caller, if it came by a personal token, which only a program would use."""
        return self.caller if self.caller and self.caller.scopes is not None else None

    def may(self, needs: Needs) -> bool:
        return self.caller is not None and self.caller.may(needs)

    def check(self, needs: Needs) -> None:
        if self.caller is None:
            raise NotSignedIn()
        self.caller.check(needs)

    def send(self, message: Message | dict[str, object]) -> None:
        self._hub.send((self,), message)

    def flush(self) -> None:
        if self.unsent:
            messages, self.unsent = self.unsent, []
            if not self.closed:
                self._outlet.write_messages(messages, self.language)

    def close(self, code: int, reason: str) -> None:
        if not self.closed:
            self.flush()
            self.closed = True
            self._outlet.write_close(code, reason)

    def ping(self, games: dict[str, int], now: int, return_by: int | None = None) -> None:
        self._pings += 1
        self._unanswered[self._pings] = now
        self._unanswered.pop(self._pings - ROUND_TRIPS_KEPT, None)
        self.send(Ping(self._pings, games, UNSET if return_by is None else max(0, return_by - now)))

    def pong(self, n: int, now: int) -> None:
        if (sent := self._unanswered.pop(n, None)) is not None:
            took = max(0, now - sent)
            self._round_trips = [*self._round_trips, took][-ROUND_TRIPS_KEPT:]

    @property
    def round_trip(self) -> int:
        """The least of the last few measurements, so that holding back a pong earns nothing."""
        return min(self._round_trips, default=0)


class Hub:
    """Sends a message to a group of connections, such as a game's or a player's."""

    def __init__(self) -> None:
        self.serials = itertools.count(1)
        self._followers: dict[str, dict[Connection, None]] = {}  # dicts keep the order of arrival
        self._write_next: list[Connection] = []
        self._crowd: deque[Connection] = deque()

    def follow(self, connection: Connection, group: str) -> None:
        self._followers.setdefault(group, {})[connection] = None
        connection.groups.add(group)

    def unfollow(self, connection: Connection, group: str) -> None:
        if group in connection.groups:
            connection.groups.remove(group)
            del self._followers[group][connection]
            if not self._followers[group]:
                del self._followers[group]

    def forget(self, connection: Connection) -> None:
        for group in list(connection.groups):
            self.unfollow(connection, group)

    def followers(self, group: str) -> Collection[Connection]:
        return self._followers.get(group, {}).keys()

    def tell(self, group: str, message: Message) -> None:
        if followers := self.followers(group):
            self.send(followers, message)

    def send(
        self, connections: Collection[Connection], message: Message | dict[str, object]
    ) -> None:
        """Queue a message. A connection gets its messages in order, in one write a loop turn."""
        if len(connections) <= SLICE:
            self._write_soon(connections)
        elif waiting := [connection for connection in connections if not connection.unsent]:
            if not self._crowd:
                asyncio.get_running_loop().call_soon(self._write_slice)
            self._crowd += waiting
        outgoing = Outgoing(message)
        for connection in connections:
            connection.unsent.append(outgoing)

    def put_first(self, *players: int) -> None:
        """Write to these players ahead of any crowd that they wait in, since their clocks run."""
        if self._crowd:
            for player in players:
                self._write_soon(self.followers(player_group(player)))

    def _write_soon(self, connections: Collection[Connection]) -> None:
        if connections and not self._write_next:
            asyncio.get_running_loop().call_soon(self._write)
        self._write_next += connections

    def _write(self) -> None:
        due, self._write_next = self._write_next, []
        for connection in due:
            connection.flush()

    def _write_slice(self) -> None:
        for _ in range(min(SLICE, len(self._crowd))):
            self._crowd.popleft().flush()
        if self._crowd:
            asyncio.get_running_loop().call_later(SECONDS_BETWEEN_SLICES, self._write_slice)


def player_group(player: int) -> str:
    """Return the group that every connection of a player follows."""
    return f"player:{player}"
