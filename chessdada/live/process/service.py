"""The base class of everything that keeps state in a serving process."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from chessdada.live.process.serving import Process
    from chessdada.live.sockets.connection import Connection


class Service:
    """Keeps some state in a process, which calls these methods. `chessdada.services` lists them.

    A service is given the other services that it needs when it is built.
    """

    def __init__(self, process: Process) -> None:
        self.process = process

    async def start(self) -> None:
        """Prepare, before any request is served. This is called again if it is `Unavailable`."""

    async def stop(self) -> None:
        """Release whatever would outlive the process's tasks."""

    async def hello_fields(self, connection: Connection) -> dict[str, object]:
        """Return fields for a new connection's `hello`. Nothing may be sent to it yet."""
        return {}

    def on_connected(self, connection: Connection) -> None:
        """Take note of a connection that has had its `hello`."""

    async def on_disconnected(self, connection: Connection) -> None:
        """Forget a closed connection. This is called again for as long as it is `Unavailable`."""

    async def every_second(self) -> None:
        """Do whatever the passing of time calls for. Changes come from the `ChangeFeed` instead."""

    async def read_all_again(self) -> bool:
        """Read everything that is followed here, and return whether a change had been missed."""
        return False
