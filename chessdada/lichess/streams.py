"""An answer that stays open. To the process it is a connection, as a socket is.

So it makes its player online, counts against their limits and closes with their token. It is sent
what a socket would be, and translates that into lines.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any

import msgspec

from chessdada.lichess.routes import NDJSON, Call, line
from chessdada.live.clock import Clock
from chessdada.live.connection import Connection
from chessdada.live.connection_limits import ConnectionLimits
from chessdada.live.messages import payloads
from chessdada.live.server.http import STREAMING
from chessdada.refusal import Refusal

BLANK_LINE_EVERY_MS = 6000

Message = dict[str, Any]


class Stream:
    """What one kind of stream does. It sets `finished` to end after the lines at hand."""

    finished = False

    async def open(self, connection: Connection) -> None:
        """The connection has been taken in. A refusal here is still answered as an error."""

    async def translate(self, messages: list[Message]) -> list[object]:
        """The lines for the messages that have come since the last call."""
        raise NotImplementedError

    async def close(self) -> None:
        """It has ended, for whatever reason, and whether or not it opened."""


class _Inbox:
    """The connection's `Outlet`."""

    def __init__(self) -> None:
        self._frames = b""
        self._closed = False
        self._stirred = asyncio.Event()

    def write_frames(self, frames: bytes) -> None:
        self._frames += frames
        self._stirred.set()

    def write_close(self, code: int, reason: str) -> None:
        self._closed = True
        self._stirred.set()

    async def __aiter__(self) -> AsyncIterator[list[Message]]:
        while await self._stirred.wait() and not self._closed:
            self._stirred.clear()
            frames, self._frames = self._frames, b""
            yield [msgspec.json.decode(payload) for payload in payloads(frames)]


async def serve(stream: Stream, call: Call, scope: dict[str, Any], receive: Any, send: Any) -> None:
    process, inbox = call.process, _Inbox()
    with process[ConnectionLimits].admitting(scope["client"][0]):
        connection = Connection(process, call.caller, inbox)
        gone = asyncio.create_task(receive())
        gone.add_done_callback(lambda _: connection.close(0, "The client has gone."))
        try:
            await process.add_connection(connection)
            await stream.open(connection)
            scope["extensions"][STREAMING]()
            # The second header tells nginx not to hold lines back.
            await send(head(200, NDJSON, (b"connection", b"close"), (b"x-accel-buffering", b"no")))
            with suppress(Refusal):  # A client that connects again is told then.
                await _relay(stream, inbox, process.clock, send)
            await send({"type": "http.response.body"})
        finally:
            gone.cancel()
            await process.remove_connection(connection)
            await stream.close()


async def _relay(stream: Stream, inbox: _Inbox, clock: Clock, send: Any) -> None:
    blank_due = False

    def ring() -> None:
        nonlocal blank_due
        blank_due = True
        inbox.write_frames(b"")

    alarm = clock.call_at(clock.now() + BLANK_LINE_EVERY_MS, ring)
    try:
        async for messages in inbox:
            body = b"".join(map(line, await stream.translate(messages)))
            if blank_due:
                body, blank_due = body + b"\n", False
                alarm = clock.call_at(clock.now() + BLANK_LINE_EVERY_MS, ring)
            await send({"type": "http.response.body", "body": body, "more_body": True})
            if stream.finished:
                return
    finally:
        alarm.cancel()


def head(status: int, media_type: str, *more: tuple[bytes, bytes]) -> dict[str, object]:
    headers = [
        (b"content-type", media_type.encode()),
        (b"cache-control", b"no-store"),
        (b"x-content-type-options", b"nosniff"),
    ]
    return {"type": "http.response.start", "status": status, "headers": [*headers, *more]}
