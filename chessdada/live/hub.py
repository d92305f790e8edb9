"""Fans a message out to the sockets of this process that follow its topic."""

import asyncio
from collections import deque
from collections.abc import Collection

from chessdada.live.connection import Connection
from chessdada.live.messages import Message, frame

# A crowd is written to a slice at a time. Without the rests, the database threads would have to
# win the interpreter's lock back from the event loop several times for each statement.
SLICE = 20
SECONDS_BETWEEN_SLICES = 0.001


class Hub:
    def __init__(self) -> None:
        self._followers: dict[str, dict[Connection, None]] = {}  # dicts keep the order of arrival
        self._few: list[Connection] = []
        self._crowd: deque[Connection] = deque()

    def follow(self, connection: Connection, topic: str) -> None:
        self._followers.setdefault(topic, {})[connection] = None
        connection.topics.add(topic)

    def unfollow(self, connection: Connection, topic: str) -> None:
        if topic in connection.topics:
            connection.topics.remove(topic)
            del self._followers[topic][connection]
            if not self._followers[topic]:
                del self._followers[topic]

    def forget(self, connection: Connection) -> None:
        for topic in list(connection.topics):
            self.unfollow(connection, topic)

    def followers(self, topic: str) -> Collection[Connection]:
        return self._followers.get(topic, {}).keys()

    def tell(self, topic: str, message: Message) -> None:
        if followers := self.followers(topic):
            self.send(followers, frame(message))

    def send(self, connections: Collection[Connection], frames: bytes) -> None:
        """Each socket gets its frames in order, in one write for each turn of the loop."""
        if len(connections) <= SLICE:
            self._write_soon(connections)
        elif waiting := [connection for connection in connections if not connection.held]:
            if not self._crowd:
                asyncio.get_running_loop().call_soon(self._write_slice)
            self._crowd += waiting
        for connection in connections:
            connection.held += frames

    def hurry(self, *players: int) -> None:
        """Take these players out of any crowd that they wait in, since their clocks run."""
        if self._crowd:
            for player in players:
                self._write_soon(self.followers(player_topic(player)))

    def flush(self, player: int) -> None:
        """Write a player's frames this instant, ahead of whatever else the loop has to do."""
        for connection in self.followers(player_topic(player)):
            connection.flush()

    def _write_soon(self, connections: Collection[Connection]) -> None:
        if connections and not self._few:
            asyncio.get_running_loop().call_soon(self._write_few)
        self._few += connections

    def _write_few(self) -> None:
        due, self._few = self._few, []
        for connection in due:
            connection.flush()

    def _write_slice(self) -> None:
        for _ in range(min(SLICE, len(self._crowd))):
            self._crowd.popleft().flush()
        if self._crowd:
            asyncio.get_running_loop().call_later(SECONDS_BETWEEN_SLICES, self._write_slice)


def player_topic(player: int) -> str:
    """The topic that every socket of a player follows."""
    return f"player:{player}"
