"""Our corrections to uvicorn's WebSocket protocol."""

from contextlib import suppress

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from chessdada.live.process import Process
from chessdada.wire.refusal import Unavailable

# The ASGI extension through which a socket is dropped without a closing handshake.
ABORT = "chessdada.abort"

MOST_FRAME_BYTES = 4 * 1024
# Together these notice a silent peer within 25 s.
PING_SECONDS = 10
PONG_SECONDS = 15
NOT_UTF8 = 1007


class SocketProtocol(WebSocketsSansIOProtocol):
    async def run_asgi(self) -> None:
        self.scope["extensions"][ABORT] = self.transport.abort  # type: ignore[assignment]
        await super().run_asgi()

    def keepalive_timeout(self) -> None:
        super().keepalive_timeout()
        self.transport.abort()  # Closing would wait for ever for the peer to read what is left.

    def send_receive_event_to_app(self) -> None:
        if self.curr_msg_data_type == "text" and not self.close_sent:
            try:
                b"".join(self.frames).decode()
            except UnicodeDecodeError:  # uvicorn would close too, but log a traceback.
                self.conn.fail(NOT_UTF8, "Text frames must be UTF-8.")
                self.handle_parser_exception()
                return
        super().send_receive_event_to_app()

    def shutdown(self) -> None:
        # uvicorn closes sockets before it tells the application that it stops. Retiring first
        # keeps those closings from counting as players who dropped.
        with suppress(Unavailable):
            Process.running().retire()
        super().shutdown()
