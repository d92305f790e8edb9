"""Extends uvicorn's WebSocket protocol with direct writes, arrival times and limits."""

from contextlib import suppress
from typing import Any

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from chessdada.live.sockets.messages import Outgoing

# The ASGI extension through which ready-made frames are sent: a `connection.Outlet`.
OUTLET = "chessdada.outlet"
# Where the lifespan leaves `Process.retire`: a worker imports this module before Django is set up.
RETIRE = "chessdada.retire"
# Where it leaves `Clock.arrival`, and the key under which a frame or a request has its result.
ARRIVAL = "chessdada.arrival"
# The ASGI extension that says how many connections the server had when a request came.
CONNECTIONS = "chessdada.connections"

MAX_FRAME_BYTES = 4 * 1024
MAX_UNREAD_BYTES = 1024 * 1024
MAX_QUEUED = 4  # messages, beyond which a socket is not read
# Together these notice a silent peer within 25 s.
PING_SECONDS = 10
PONG_SECONDS = 15
NOT_UTF8 = 1007


class SocketProtocol(WebSocketsSansIOProtocol):
    """A socket on which sending never waits, and which drops a peer that stops reading."""

    async def run_asgi(self) -> None:
        """Add our ASGI extensions to the scope, since uvicorn has no hook for that."""
        ours: Any = {OUTLET: self, CONNECTIONS: len(self.connections)}
        self.scope["extensions"].update(ours)
        await super().run_asgi()

    def write_messages(self, messages: list[Outgoing], language: str) -> None:
        """Write frames that were made once for all sockets, without waiting as `send` would."""
        transport = self.transport
        if not self.close_sent and not transport.is_closing():
            transport.write(b"".join([message.frame(language) for message in messages]))
            if transport.get_write_buffer_size() > MAX_UNREAD_BYTES:
                transport.abort()

    def write_close(self, code: int, reason: str) -> None:
        """Close the socket with a code and a reason, without waiting for the peer."""

        async def close() -> None:
            with suppress(OSError, RuntimeError):  # The peer has gone.
                await self.send({"type": "websocket.close", "code": code, "reason": reason})

        self.tasks.add(task := self.loop.create_task(close()))
        task.add_done_callback(self.on_task_complete)

    def data_received(self, data: bytes) -> None:
        """Drop a peer that makes us buffer too much.

        uvicorn bounds neither its unread answers to pings nor the number of empty fragments.
        """
        super().data_received(data)
        # Answers to pings never pass through `write_messages`, and empty fragments add no size.
        if (
            self.transport.get_write_buffer_size() > MAX_UNREAD_BYTES
            or len(self.frames) > MAX_FRAME_BYTES
        ):
            self.transport.abort()

    def keepalive_timeout(self) -> None:
        """Drop a peer that has not answered a ping, unless we are the ones not reading.

        uvicorn would close the socket gracefully, and in both cases.
        """
        if self.read_paused:  # Its answer may be among what we have not read.
            self.pong_timer = self.loop.call_later(PONG_SECONDS, self.keepalive_timeout)
            return
        super().keepalive_timeout()
        self.transport.abort()  # Closing would wait for ever for the peer to read what is left.

    def send_receive_event_to_app(self) -> None:
        """Queue a text message with its time of arrival, by which a move is timed.

        Unlike uvicorn's, this reads on until `MAX_QUEUED` messages wait.
        """
        if self.curr_msg_data_type != "text" or self.close_sent:
            super().send_receive_event_to_app()
            return
        data, self.frames = b"".join(self.frames), []
        event: Any = {"type": "websocket.receive", ARRIVAL: self.app_state[ARRIVAL]()}
        try:
            self.queue.put_nowait(event | {"text": data.decode()})
        except UnicodeDecodeError:  # uvicorn would close too, but log a traceback.
            self.conn.fail(NOT_UTF8, "Text frames must be UTF-8.")
            self.handle_parser_exception()
            return
        # uvicorn stops reading after every message, which costs two system calls.
        if self.queue.qsize() >= MAX_QUEUED and not self.read_paused:
            self.read_paused = True
            self.transport.pause_reading()

    def shutdown(self) -> None:
        """Retire the process first, so that these closings do not count as players' drops.

        uvicorn closes its sockets before it tells the application that it is stopping.
        """
        self.app_state[RETIRE]()
        super().shutdown()
