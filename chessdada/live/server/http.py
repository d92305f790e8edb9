"""Extends uvicorn's HTTP protocol with the limits that it lacks, and with live streams."""

import asyncio
import socket
from collections.abc import Callable
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle

from chessdada.live.process import open_files
from chessdada.live.server.websocket import (
    ARRIVAL,
    CONNECTIONS,
    MAX_UNREAD_BYTES,
    PONG_SECONDS,
    RETIRE,
)

# The ASGI extension that an answer calls if it is a live stream: `HttpProtocol.keep_streaming`.
STREAMING = "chessdada.streaming"

MAX_HEADER_BYTES = 64 * 1024
# How long a client has to send its request, and to make room for more of the answer.
CLIENT_TIMEOUT_SECONDS = 30


class HttpProtocol(HttpToolsProtocol):
    """An HTTP connection that a slow, silent or oversized client cannot hold open."""

    _header_bytes = 0
    _end_stream: Callable[[], None] | None = None  # Only a live stream has one.
    _current_cycle: RequestResponseCycle | None = None
    _request_deadline: asyncio.TimerHandle | None = None
    _read_deadline: asyncio.TimerHandle | None = None

    def connection_made(self, transport: Any) -> None:
        """Start the deadline for the request, and drop the connection if descriptors are short.

        uvicorn waits for a first request without limit.
        """
        super().connection_made(transport)
        self._request_deadline = self._start_deadline()
        if len(self.connections) > open_files.max_connections() + open_files.REFUSED_AT_ONCE:
            transport.abort()  # Even a polite refusal needs a descriptor until the request comes.

    def data_received(self, data: bytes) -> None:
        """Drop a client whose headers exceed `MAX_HEADER_BYTES`. uvicorn does not bound them."""
        self._header_bytes += len(data)
        super().data_received(data)
        if self._header_bytes > MAX_HEADER_BYTES:
            self.transport.abort()

    def on_message_begin(self) -> None:
        """Add our ASGI extensions, and start the deadline for a later request.

        uvicorn's keep-alive timeout ends at a request's first byte.
        """
        super().on_message_begin()
        self._extensions: dict[str, Any] = {
            STREAMING: self.keep_streaming,
            CONNECTIONS: len(self.connections),
        }
        self.scope["extensions"] = self._extensions
        self._request_deadline = self._request_deadline or self._start_deadline()

    def keep_streaming(self, on_shutdown: Callable[[], None]) -> Callable[[], None]:
        """Treat the connection as a socket from now on, so that sending on it never waits.

        `on_shutdown` must make the answer end. The function that is returned cuts it short.
        """
        self._end_stream = on_shutdown
        if self.transport.is_closing():
            return self.transport.abort
        self.transport.set_write_buffer_limits(MAX_UNREAD_BYTES)
        if hasattr(socket, "TCP_USER_TIMEOUT"):  # A stream has no pongs, but TCP acknowledges.
            peer = self.transport.get_extra_info("socket")
            peer.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, PONG_SECONDS * 1000)
        return self.transport.abort

    def shutdown(self) -> None:
        """End a live stream, since uvicorn would wait for that and it never happens."""
        if self._end_stream:
            self.app_state[RETIRE]()  # Otherwise this would count as the player's drop.
            self._end_stream()
        else:
            super().shutdown()

    def on_body(self, body: bytes) -> None:
        """Take the body's bytes back off the count, so that only headers meet their limit."""
        self._header_bytes -= len(body)
        super().on_body(body)

    def on_message_complete(self) -> None:
        """End the request's deadline and stamp its arrival, by which a move is timed."""
        self._extensions[ARRIVAL] = self.app_state[ARRIVAL]()
        self._header_bytes = 0
        self._request_deadline = _cancelled(self._request_deadline)
        super().on_message_complete()

    def pause_writing(self) -> None:
        """Start a deadline for the client to read, or drop a live stream at once.

        uvicorn would wait without limit for a client that never reads.
        """
        super().pause_writing()
        self._read_deadline = self._start_deadline()
        if self._end_stream:
            self.transport.abort()

    def resume_writing(self) -> None:
        """End the deadline that `pause_writing` started."""
        super().resume_writing()
        self._read_deadline = _cancelled(self._read_deadline)

    def connection_lost(self, exc: Exception | None) -> None:
        """Cancel the deadlines, and tell the request being answered that its client has gone.

        uvicorn tells only the newest request, which may be a pipelined one.
        """
        self._request_deadline, self._read_deadline = (
            _cancelled(self._request_deadline),
            _cancelled(self._read_deadline),
        )
        if self._current_cycle:
            self._current_cycle.disconnected = True
            self._current_cycle.message_event.set()
        super().connection_lost(exc)

    def _start_asgi_task(self, cycle: RequestResponseCycle, app: Any) -> None:
        """Remember which request is being answered, which `connection_lost` needs."""
        self._current_cycle = cycle
        super()._start_asgi_task(cycle, app)

    def _start_deadline(self) -> asyncio.TimerHandle:
        """Return a timer that drops the connection unless it is cancelled in time."""
        return self.loop.call_later(CLIENT_TIMEOUT_SECONDS, self.transport.abort)


def _cancelled(timer: asyncio.TimerHandle | None) -> asyncio.TimerHandle | None:
    """Cancel a timer if there is one, and return None to store in its place."""
    if timer:
        timer.cancel()
    return None
