"""An answer that stays open. To the process it is a connection, as a socket is.

So it makes its player online, counts against their limits and closes with their token. It is sent
what a socket would be, and translates that into lines.
"""

import asyncio
from collections.abc import AsyncIterator
from functools import partial
from typing import Any

from chessdada.lichess.routes import NDJSON, Call, line
from chessdada.live.process.clock import Clock
from chessdada.live.server.http import STREAMING
from chessdada.live.sockets.connection import RESTARTING, Connection
from chessdada.live.sockets.connection_limits import ConnectionLimits
from chessdada.live.sockets.messages import Outgoing
from chessdada.refusal import Refusal

BLANK_LINE_EVERY_MS = 6000


class Interrupted(Exception):
    """Ends a stream whose client should connect again."""


class Stream:
    """What one kind of stream does. It sets `finished` to end after the lines at hand.

    If it is interrupted, by a restart or by raising `Interrupted`, its connection is cut. A client
    would take a clean end to mean that there is no more to come.
    """

    finished = False
    is_cut_if_interrupted = True

    async def open(self, connection: Connection) -> None:
        """Begin, once the connection has had its `hello`. A refusal is still sent as an error."""

    async def translate(self, messages: list[object]) -> list[object]:
        """Return the lines for the messages that have come since the last call."""
        raise NotImplementedError

    async def close(self) -> None:
        """Clean up. This is called however the stream ends, and whether or not it opened."""


class _Inbox:
    """The connection's `Outlet`. It keeps messages until the stream is ready to translate them."""

    def __init__(self) -> None:
        self._messages: list[object] = []
        self._close_code: int | None = None
        self._woken = asyncio.Event()

    def write_messages(self, messages: list[Outgoing], language: str = "") -> None:
        self._messages += [each.message for each in messages]
        self._woken.set()

    def write_close(self, code: int, reason: str) -> None:
        self._close_code = code
        self._woken.set()

    async def __aiter__(self) -> AsyncIterator[list[object]]:
        while await self._woken.wait() and self._close_code is None:
            self._woken.clear()
            messages, self._messages = self._messages, []
            yield messages
        if self._close_code == RESTARTING:
            raise Interrupted


async def serve(stream: Stream, call: Call, scope: dict[str, Any], receive: Any, send: Any) -> None:
    process, inbox = call.process, _Inbox()
    with process[ConnectionLimits].admitting(scope["client"][0]):
        connection = Connection(
            process.hub, process.beat.lease, call.caller, call.viewer, inbox, call.opened_at
        )
        gone = asyncio.create_task(receive())
        gone.add_done_callback(lambda _: connection.close(0, "The client has gone."))
        try:
            await process.add_connection(connection)
            await stream.open(connection)
            on_shutdown = partial(connection.close, RESTARTING, "The server is stopping.")
            cut = scope["extensions"][STREAMING](on_shutdown)
            # The second header tells nginx not to hold lines back.
            await send(head(200, NDJSON, (b"connection", b"close"), (b"x-accel-buffering", b"no")))
            try:
                await _send_lines(stream, inbox, process.clock, send)
            except (Interrupted, Refusal):  # A client that connects again is told of a refusal.
                if stream.is_cut_if_interrupted:
                    cut()
            await send({"type": "http.response.body"})
        finally:
            gone.cancel()
            await process.remove_connection(connection)
            await stream.close()


async def _send_lines(stream: Stream, inbox: _Inbox, clock: Clock, send: Any) -> None:
    blank_due = False

    def on_timer() -> None:
        nonlocal blank_due
        blank_due = True
        inbox.write_messages([])

    timer = clock.call_at(clock.now() + BLANK_LINE_EVERY_MS, on_timer)
    try:
        async for messages in inbox:
            body = b"".join(map(line, await stream.translate(messages)))
            if blank_due:
                body, blank_due = body + b"\n", False
                timer = clock.call_at(clock.now() + BLANK_LINE_EVERY_MS, on_timer)
            await send({"type": "http.response.body", "body": body, "more_body": True})
            if stream.finished:
                return
    finally:
        timer.cancel()


def head(status: int, media_type: str, *more: tuple[bytes, bytes]) -> dict[str, object]:
    headers = [
        (b"content-type", media_type.encode()),
        (b"cache-control", b"no-store"),
        (b"x-content-type-options", b"nosniff"),
        # Any site's page may call these routes. They know a caller by a token, never by a cookie.
        (b"access-control-allow-origin", b"*"),
        (b"access-control-expose-headers", b"retry-after"),
    ]
    return {"type": "http.response.start", "status": status, "headers": [*headers, *more]}
