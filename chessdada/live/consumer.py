"""The Channels consumer at `/ws`: it reads a frame, runs its handler and answers."""

import logging
from typing import Any

from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer

from chessdada.live import registry
from chessdada.live.connection import RESTARTING, Connection
from chessdada.live.hub import player_topic
from chessdada.live.messages import Error, Pong
from chessdada.live.process import Process
from chessdada.live.protocol import ABORT
from chessdada.wire.refusal import Refusal, Unavailable

log = logging.getLogger(__name__)


class SocketConsumer(AsyncWebsocketConsumer):  # type: ignore[misc]
    """Expects `scope["player"]`: a player's id, or None for a visitor."""

    channel_layer_alias = None  # The hub delivers; a channel for each socket would only cost.

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        self.process = Process.running()
        abort = scope["extensions"][ABORT]
        self.connection = Connection(self.process, scope["player"], send, abort)
        try:
            await super().__call__(scope, receive, send)
        finally:
            self.connection.closed = True
            await self.process.part_with(self.connection)

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels' own waits on Django's shared thread first, behind whatever query is there.
        await getattr(self, get_handler_name(message))(message)

    async def websocket_disconnect(self, message: dict[str, Any]) -> None:
        raise StopConsumer

    async def connect(self) -> None:
        connection = self.connection
        await self.accept()
        self.process.connections.add(connection)
        hello: dict[str, object] = {"type": "hello"}
        try:
            await self.process.ensure_healthy()
            for part in self.process.parts.values():
                hello |= await part.greet(connection)
        except Refusal as refusal:
            connection.close(RESTARTING, refusal.message)
            return
        connection.send(hello)
        if connection.player is not None:
            self.process.hub.follow(connection, player_topic(connection.player))
        for part in self.process.parts.values():
            part.welcome(connection)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.connection.closed:
            return
        self.connection.arrived = self.process.clock.now()
        try:
            await self._handle(text_data)
        except Refusal as refusal:
            self._refuse(text_data, refusal)
        except Exception:
            log.exception("A socket message failed: %.200r", text_data)
            self._refuse(text_data, Unavailable("The server failed at that. Try again."))

    async def _handle(self, frame: str | None) -> None:
        handler, request = registry.parse(frame)
        if not handler.for_visitors:
            _ = self.connection.signed_in
        if not isinstance(request, Pong):
            await self.process.ensure_healthy()
        fields = await handler.handle(self.connection, request)
        if request.id is not None:
            self.connection.send({"type": "ack", "id": request.id, **(fields or {})})

    def _refuse(self, frame: str | None, refusal: Refusal) -> None:
        self.connection.send(Error(registry.id_of(frame), refusal.code, refusal.message))


async def no_such_socket(scope: dict[str, Any], receive: Any, send: Any) -> None:
    await send({"type": "websocket.close"})
