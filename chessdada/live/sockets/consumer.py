"""The Channels consumer at `/ws`: it reads a frame, runs its handler and answers."""

import asyncio
import logging
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer

from chessdada.live import rate_limiters
from chessdada.live.http.request_limits import RequestLimits
from chessdada.live.http.requests import retry_headers
from chessdada.live.process.serving import process_of
from chessdada.live.server.websocket import ARRIVAL, OUTLET
from chessdada.live.sockets import routing
from chessdada.live.sockets.connection import RESTARTING
from chessdada.live.sockets.connection_limits import ConnectionLimits
from chessdada.live.sockets.lanes import Lanes
from chessdada.live.sockets.messages import Error, Id, Pong, Request
from chessdada.live.sockets.routing import Handler, Socket, SocketRouter
from chessdada.refusal import Code, Refusal, Unavailable
from chessdada.web import languages, scopes
from chessdada.web.scopes import Caller
from chessdada.web.viewer import Viewer
from chessdada.words import gettext

logger = logging.getLogger(__name__)

# A socket that is over its limit is read this slowly, so that refusing it costs others little.
SECONDS_BETWEEN_REFUSALS = 0.002
HANDSHAKE_STATUSES = {Code.RATE_LIMITED: 429, Code.UNAVAILABLE: 503}

router = SocketRouter()


@router.handles(Pong, needs=scopes.PUBLIC)
async def pong(socket: Socket, request: Pong) -> None:
    socket.pong(request.n, socket.process.clock.now())


class SocketConsumer(AsyncWebsocketConsumer):  # type: ignore[misc]
    channel_layer_alias = None  # The process has one channel, and its hub reaches the sockets.

    def __init__(
        self,
        router: SocketRouter,
        identify: Callable[[dict[str, str]], Caller | None],
        admit: Callable[[int | None], Viewer],
    ) -> None:
        """`identify` finds the caller from a handshake's headers, and `admit` what they may see.

        Both may query, and may refuse.
        """
        super().__init__()
        self._router = router
        self._identify = identify
        self._admit = admit

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        headers = {name.decode(): value.decode("latin-1") for name, value in scope["headers"]}
        opened_at = time.monotonic()
        try:
            self.process = process_of(scope)
            with self.process[ConnectionLimits].admitting(scope["client"][0]):
                async with self.process[RequestLimits].admitting(scope):
                    await self.process.ensure_healthy()
                    caller, viewer = await self.process.database.read_soon(self._who, headers)
                lease, outlet = self.process.beat.lease, scope["extensions"][OUTLET]
                self.connection = Socket(self.process.hub, lease, caller, viewer, outlet, opened_at)
                self.connection.process = self.process
                self.connection.language = languages.of_scope(scope)
                await self._serve(scope, receive, send)
        except Refusal as refusal:
            head = {
                "status": HANDSHAKE_STATUSES.get(refusal.code, 403),
                "headers": retry_headers(refusal),
            }
            await send({"type": "websocket.http.response.start", **head})
            await send({"type": "websocket.http.response.body", "body": refusal.message.encode()})

    def _who(self, headers: dict[str, str]) -> tuple[Caller | None, Viewer]:
        caller = self._identify(headers)
        return caller, self._admit(caller.player if caller else None)

    async def _serve(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        self.allowance = rate_limiters.Allowance(self.process.clock.now())
        self.scope, self.base_send, self._lanes = scope, send, Lanes()
        # Channels' own loop makes a task for each event, and waits on Django's shared thread.
        try:
            await self.websocket_connect(await receive())
            while (event := await receive())["type"] == "websocket.receive":
                await self.receive(event.get("text"), event.get(ARRIVAL, 0))
        finally:
            await self._lanes.finish()
            await self.process.remove_connection(self.connection)

    async def connect(self) -> None:
        await self.accept()
        try:
            await self.process.add_connection(self.connection)
        except Refusal as refusal:
            self.connection.close(RESTARTING, refusal.message)

    async def receive(self, text_data: str | None, arrived: int) -> None:
        """Start handling a frame, and return so that the next one can be read meanwhile."""
        if self.connection.closed:
            return
        try:
            self.allowance.spend(self.process.clock.now())
            handler, request = self._router.parse(text_data)
            if not isinstance(request, Pong):
                self.connection.viewer.check_may_enter(request.about_game)
            if handler.needs is not None:
                self.connection.check(handler.needs)
        except Refusal as refusal:
            self._refuse(routing.id_of(text_data), refusal)
            if refusal.code is Code.RATE_LIMITED:
                await asyncio.sleep(SECONDS_BETWEEN_REFUSALS)
            return
        order = request.order
        if order.game is not None:
            self.process.arrivals.add(order.game, arrived)
        self._lanes.start(partial(self._handle, handler, request, order.game, arrived), order)
        if self._lanes.full:
            await self._lanes.finish()

    async def _handle(
        self, handler: Handler, request: Request, game: str | None, arrived: int
    ) -> None:
        try:
            if self.connection.closed:
                return
            if not isinstance(request, Pong):
                await self.process.ensure_healthy()
            fields = await handler.handle(self.connection, request, arrived)
            if request.id is not None:
                self.connection.send({"type": "ack", "id": request.id, **(fields or {})})
        except Refusal as refusal:
            self._refuse(request.id, refusal)
        except Exception:
            logger.exception("A socket message failed: %.200r", request)
            self._refuse(
                request.id, Unavailable(gettext("Something went wrong on the server. Try again."))
            )
        finally:
            if game is not None:
                self.process.arrivals.remove(game, arrived)

    def _refuse(self, id: Id | None, refusal: Refusal) -> None:
        self.connection.send(Error(id, refusal.code, refusal.message))


async def no_such_socket(scope: dict[str, Any], receive: Any, send: Any) -> None:
    await send({"type": "websocket.close"})
