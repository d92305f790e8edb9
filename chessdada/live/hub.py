"""Fans a message out to the sockets of this process that follow its topic."""

from collections.abc import Collection

from chessdada.live.connection import Connection
from chessdada.live.messages import Message, encode


class Hub:
    def __init__(self) -> None:
        self._followers: dict[str, dict[Connection, None]] = {}  # dicts keep the order of arrival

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
            text = encode(message)
            for connection in followers:
                connection.send_text(text)


def player_topic(player: int) -> str:
    """The topic that every socket of a player follows."""
    return f"player:{player}"
