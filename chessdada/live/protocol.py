"""Our corrections to uvicorn's WebSocket protocol."""

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from chessdada.live.connection import MOST_UNREAD

# The ASGI extension through which a socket is dropped without a closing handshake.
ABORT = "chessdada.abort"
# Where the lifespan leaves `Process.retire`: a worker imports this module before Django is set up.
RETIRE = "chessdada.retire"

MOST_FRAME_BYTES = 4 * 1024
# Together these notice a silent peer within 25 s.
PING_SECONDS = 10
PONG_SECONDS = 15
NOT_UTF8 = 1007


class SocketProtocol(WebSocketsSansIOProtocol):
    async def run_asgi(self) -> None:
        self.scope["extensions"][ABORT] = self.transport.abort  # type: ignore[assignment]
        await super().run_asgi()

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        # Answers to pings never pass through our outbox, and empty fragments add no size.
        if (
            self.transport.get_write_buffer_size() > MOST_UNREAD
            or len(self.frames) > MOST_FRAME_BYTES
        ):
            self.transport.abort()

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
        self.app_state[RETIRE]()
        super().shutdown()
