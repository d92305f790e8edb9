"""Answers the Lichess API's paths, ahead of Django.

There a move would wait for a thread behind every page, and an open stream would keep its thread.
"""

import inspect
import io
import re
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from django.core.exceptions import DisallowedHost
from django.core.handlers.asgi import ASGIRequest
from django.urls import Resolver404, ResolverMatch

from chessdada.lichess import streams, users
from chessdada.lichess.rate_limits import PlayerRateLimits
from chessdada.lichess.routes import JSON, OK, Call, Text
from chessdada.lichess.urls import RESOLVERS
from chessdada.live.http import requests
from chessdada.live.http.request_limits import RequestLimits
from chessdada.live.http.request_threads import Place, RequestThreads
from chessdada.live.process.database import DATABASE_ERRORS
from chessdada.live.process.serving import Process, process_of
from chessdada.live.server.websocket import ARRIVAL
from chessdada.players.models import Token
from chessdada.players.sign_in import tokens
from chessdada.players.sign_in.callers import valid_token
from chessdada.refusal import BadMessage, Code, NotSignedIn, Refusal, Unavailable
from chessdada.web.scopes import Caller
from chessdada.web.viewer import Viewer
from chessdada.words import json_encoder
from lobby import access

Read = Callable[..., Awaitable[Any]]  # one of the database's ways to run a query

PATHS = re.compile(r"/api/(?!v1(/|$))|/(games?/export|broadcast|inbox|study|swiss|team)/")
# These answer a browser that asks whether another site's page may call us.
PREFLIGHT_HEADERS = (
    (b"access-control-allow-methods", b"GET, POST"),
    (b"access-control-allow-headers", b"authorization, *"),  # The star leaves that one out.
    (b"access-control-max-age", b"86400"),
)
# Any other refusal is a 400.
STATUSES = {
    Code.NOT_SIGNED_IN: 401,
    Code.FORBIDDEN: 403,
    Code.NOT_FOUND: 404,
    Code.TOO_LARGE: 413,
    Code.RATE_LIMITED: 429,
    Code.UNAVAILABLE: 503,
}


class Adapter:
    def __init__(self, otherwise: Any) -> None:
        self._otherwise = otherwise

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        if not PATHS.match(scope["path"]):
            await self._otherwise(scope, receive, send)
            return
        send = partial(requests.send_unless_gone, send)
        if scope["method"] == "OPTIONS":
            await _send_json(200, OK, send, *PREFLIGHT_HEADERS)
            return
        try:
            body = await requests.read_body(receive)
            if body is None:
                return
            route = _find(scope["method"], scope["path"])
            exchange = _Exchange(process_of(scope), route, scope, body)
            if exchange.is_game_command:
                await _send_json(200, await exchange.game_command(), send)
            elif inspect.iscoroutinefunction(route.func):
                await exchange.on_the_loop(receive, send)
            else:
                await requests.until_gone(exchange.on_a_thread(send), receive)
        except Refusal as refusal:
            error = {"error": refusal.message, "code": refusal.code}
            status = STATUSES.get(refusal.code, 400)
            await _send_json(status, error, send, *requests.retry_headers(refusal))


class _Exchange:
    """One request, with a method for each of the three ways in which a route is answered."""

    def __init__(
        self, process: Process, route: ResolverMatch, scope: dict[str, Any], body: bytes
    ) -> None:
        self._process, self._route, self._scope = process, route, scope
        self._parts = dict(route.kwargs)
        self._needs, self.is_game_command = self._parts.pop("needs"), self._parts.pop("command")
        self._request = _request(scope, body)
        self._arrived: int = scope["extensions"][ARRIVAL]

    async def game_command(self) -> object:
        process, game = self._process, self._parts["id"]
        try:
            with process.arrivals.waiting(game, self._arrived):
                call = await self._identify(process.database.read_next, in_own_game=True)
                await process.ensure_healthy()
                return await self._route.func(call, **self._parts)
        except NotSignedIn:  # Whoever has no allowance of their own is limited as any caller is.
            async with process[RequestLimits].admitting(self._scope):
                raise

    async def on_the_loop(self, receive: Any, send: Any) -> None:
        async with self._process[RequestLimits].admitting(self._scope):
            call = await self._identify(self._process.database.read_soon)
            await self._process.ensure_healthy()
            answer = await self._route.func(call, **self._parts)
        if isinstance(answer, streams.Stream):  # From here on it is counted as a socket.
            await streams.serve(answer, call, self._scope, receive, send)
        else:
            await _send_json(200, answer, send)

    async def on_a_thread(self, send: Any) -> None:
        threads = self._process[RequestThreads].pages
        async with self._process[RequestLimits].admitting(self._scope) as client:
            call = await self._identify(self._process.database.read_soon)
            place = Place(client.address, client.credential, self._route.route)
            with _as_unavailable():
                answer = await threads.run(place, partial(self._route.func, call, **self._parts))
            if not isinstance(answer, Text):
                await _send_json(200, answer, send)
                return
            text = iter([answer.pieces]) if isinstance(answer.pieces, str) else answer.pieces
            pieces = threads.pieces(place, map(str.encode, text))
            with _as_unavailable():  # Later, trouble can only cut the answer short.
                first = await anext(pieces)
            await send(streams.head(200, f"{answer.media_type}; charset=utf-8"))
            await requests.send_body(first, send, more=True)
            await requests.send_pieces(pieces, send)

    async def _identify(self, read: Read, *, in_own_game: bool = False) -> Call:
        """Find who calls, and refuse whoever the route or a closed site does not admit.

        A player may always finish their own game, so a command in it does not wait for a viewer.
        """
        process, opened_at = self._process, time.monotonic()
        caller, account = None, None
        authorization = self._request.headers.get("Authorization", "")
        if token := await self._token(read, authorization):
            caller, account = Caller(token.player_id, authorization, token.scopes), token.player
            process[PlayerRateLimits].spend(caller.player, process.clock.now())
        player = caller.player if caller else None
        viewer = Viewer(player) if in_own_game else await read(access.viewer, player)
        viewer.check_may_enter(self._parts.get("id"))
        call = Call(process, self._request, self._arrived, caller, account, viewer, opened_at)
        if self._needs is not None:
            call.check(self._needs)
        return call

    async def _token(self, read: Read, authorization: str) -> Token | None:
        # When lichess-bot tests a token, it sends the token in doubt as its header too.
        check = tokens.bearer if self._route.func is users.test_tokens else valid_token
        return await read(check, authorization) if authorization else None


def _find(method: str, path: str) -> ResolverMatch:
    """Return a request's route. Its own method is tried first, and a final slash is ignored."""
    for tried in sorted(RESOLVERS, key=lambda each: each != method):
        with suppress(Resolver404):
            route = RESOLVERS[tried].resolve(path.removesuffix("/"))
            if tried != method:
                raise BadMessage(f"Use {tried} here.")
            return route
    raise Refusal(Code.NOT_FOUND, f"ChessDada does not support {method} {path[:100]}.")


def _request(scope: dict[str, Any], body: bytes) -> ASGIRequest:
    try:
        request = ASGIRequest({**scope, "scheme": requests.scheme_of(scope)}, io.BytesIO(body))
        request.get_host()
    except DisallowedHost:
        raise BadMessage("The site does not answer to this name.") from None
    except (ValueError, LookupError):
        raise BadMessage("The request's address or headers cannot be read.") from None
    return request


@contextmanager
def _as_unavailable() -> Iterator[None]:
    try:
        yield
    except DATABASE_ERRORS as error:
        raise Unavailable() from error


async def _send_json(status: int, value: object, send: Any, *more: tuple[bytes, bytes]) -> None:
    body = json_encoder.encode(value)
    await send(streams.head(status, JSON, (b"content-length", b"%d" % len(body)), *more))
    await send({"type": "http.response.body", "body": body})
