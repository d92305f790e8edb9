"""One open socket: whose it is, what waits to be sent on it, and how slow it is."""

from __future__ import annotations

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple

from chessdada.live.messages import Message, Ping, encode
from chessdada.wire.refusal import NotSignedIn

if TYPE_CHECKING:
    from chessdada.live.process import Process

MOST_UNREAD = 1024 * 1024
MEASUREMENTS = 5

# Close codes.
RESTARTING = 1012
SIGNED_OUT = 4001
TOO_MANY_SOCKETS = 4002

Send = Callable[[dict[str, Any]], Awaitable[None]]


class Caller(NamedTuple):
    player: int
    credential: str  # what they were known by, so that it can be checked again


class Connection:
    def __init__(
        self, process: Process, caller: Caller | None, send: Send, abort: Callable[[], None]
    ) -> None:
        self.process = process
        self.lease = process.beat.lease
        self.id = f"{self.lease}.{next(process.serials)}"
        self.caller = caller
        self.player = caller.player if caller else None
        self.topics: set[str] = set()
        self.arrived = 0  # when the message in hand came in
        self.greeted = False
        self.closed = False
        self._send = send
        self._abort = abort
        self._outbox: deque[dict[str, Any]] = deque()
        self._unread = 0
        self._sending: asyncio.Task[None] | None = None
        self._pings = 0
        self._unanswered: dict[int, int] = {}
        self._round_trips: list[int] = []

    @property
    def signed_in(self) -> int:
        """The player's id, for a handler that visitors cannot reach."""
        if self.player is None:
            raise NotSignedIn()
        return self.player

    def send(self, message: Message | dict[str, object]) -> None:
        self.send_text(encode(message))

    def send_text(self, text: str) -> None:
        """Never waits, so that a peer who reads slowly holds up nobody else."""
        self._unread += len(text)
        if self._unread > MOST_UNREAD and not self.closed:
            self.closed = True
            self._outbox.clear()
            self._abort()
        self._queue({"type": "websocket.send", "text": text})

    def close(self, code: int, reason: str) -> None:
        if not self.closed:
            self._queue({"type": "websocket.close", "code": code, "reason": reason})
            self.closed = True

    def _queue(self, event: dict[str, Any]) -> None:
        if not self.closed:
            self._outbox.append(event)
            if self._sending is None:
                self._sending = asyncio.create_task(self._drain())

    async def _drain(self) -> None:
        # The server raises one of these once the peer has gone; the consumer hears of it next.
        with suppress(OSError, RuntimeError):
            while self._outbox:
                event = self._outbox.popleft()
                await self._send(event)
                self._unread -= len(event.get("text", ""))
            self._sending = None

    def ping(self, games: dict[str, int]) -> None:
        self._pings += 1
        self._unanswered[self._pings] = self.process.clock.now()
        self._unanswered.pop(self._pings - MEASUREMENTS, None)
        self.send(Ping(self._pings, games))

    def pong(self, n: int) -> None:
        if (sent := self._unanswered.pop(n, None)) is not None:
            self._round_trips = [*self._round_trips, max(0, self.arrived - sent)][-MEASUREMENTS:]

    @property
    def round_trip(self) -> int:
        """The least of the last few measurements, so that a held-back pong earns nothing."""
        return min(self._round_trips, default=0)
