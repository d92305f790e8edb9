"""Bounds on HTTP connections that uvicorn does not set."""

import asyncio
import socket
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle

from chessdada.live import open_files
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
# For a client to send its request, and to make room for more of the answer.
PATIENCE_SECONDS = 30


class HttpProtocol(HttpToolsProtocol):
    _header_bytes = 0
    _streaming = False
    _answering: RequestResponseCycle | None = None
    _sending: asyncio.TimerHandle | None = None
    _reading: asyncio.TimerHandle | None = None

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._sending = self._deadline()
        if len(self.connections) > open_files.max_connections() + open_files.REFUSED_AT_ONCE:
            transport.abort()  # Even a polite refusal needs a descriptor until the request comes.

    def data_received(self, data: bytes) -> None:
        self._header_bytes += len(data)
        super().data_received(data)
        if self._header_bytes > MAX_HEADER_BYTES:
            self.transport.abort()

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._extensions: dict[str, Any] = {
            STREAMING: self.keep_streaming,
            CONNECTIONS: len(self.connections),
        }
        self.scope["extensions"] = self._extensions
        self._sending = self._sending or self._deadline()

    def keep_streaming(self) -> None:
        """From now on the connection is treated as a socket is, and sending on it never waits."""
        self._streaming = True
        if self.transport.is_closing():
            return
        self.transport.set_write_buffer_limits(MAX_UNREAD_BYTES)
        if hasattr(socket, "TCP_USER_TIMEOUT"):  # A stream has no pongs, but TCP acknowledges.
            peer = self.transport.get_extra_info("socket")
            peer.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, PONG_SECONDS * 1000)

    def shutdown(self) -> None:
        if self._streaming:
            self.app_state[RETIRE]()  # First, so that this is no player's drop.
            self.transport.abort()
        else:
            super().shutdown()

    def on_body(self, body: bytes) -> None:
        self._header_bytes -= len(body)
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._extensions[ARRIVAL] = self.app_state[ARRIVAL]()
        self._header_bytes = 0
        self._sending = _cancelled(self._sending)
        super().on_message_complete()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._reading = self._deadline()
        if self._streaming:
            self.transport.abort()

    def resume_writing(self) -> None:
        super().resume_writing()
        self._reading = _cancelled(self._reading)

    def connection_lost(self, exc: Exception | None) -> None:
        self._sending, self._reading = _cancelled(self._sending), _cancelled(self._reading)
        if self._answering:  # uvicorn tells only the newest request, which may be a pipelined one.
            self._answering.disconnected = True
            self._answering.message_event.set()
        super().connection_lost(exc)

    def _start_asgi_task(self, cycle: RequestResponseCycle, app: Any) -> None:
        self._answering = cycle
        super()._start_asgi_task(cycle, app)

    def _deadline(self) -> asyncio.TimerHandle:
        return self.loop.call_later(PATIENCE_SECONDS, self.transport.abort)


def _cancelled(timer: asyncio.TimerHandle | None) -> asyncio.TimerHandle | None:
    if timer:
        timer.cancel()
    return None
