"""Sends a message to a group of this process's connections, such as a game's or a player's.

Channels' layers drop messages when a queue is full, which must never happen to a move. Sending
never waits, so a stalled spectator cannot hold up a game, and a message is framed only once.
"""

import asyncio
from collections import deque
from collections.abc import Collection

from chessdada.live.sockets.connection import Connection
from chessdada.live.sockets.messages import Message, Outgoing

# A crowd is written to a slice at a time. Without the pauses, the database threads would have to
# win the interpreter's lock back from the event loop several times for each statement.
SLICE = 20
SECONDS_BETWEEN_SLICES = 0.001


class Hub:
    def __init__(self) -> None:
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
