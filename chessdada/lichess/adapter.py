"""Answers the Lichess API's paths, ahead of Django.

There every request would take a thread, an open stream would keep it, and a move would wait behind
whoever is signing in.
"""

import asyncio
import inspect
import io
import re
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any

import msgspec
from asgiref.sync import sync_to_async
from django.core.exceptions import DisallowedHost
from django.core.handlers.asgi import ASGIRequest

from chessdada.lichess import streams
from chessdada.lichess.allowances import Allowances
from chessdada.lichess.routes import JSON, ROUTES, Call, Route, Text
from chessdada.live.database import TROUBLE
from chessdada.live.process import Process
from chessdada.live.requests import read_body, scheme_of, send_unless_gone
from chessdada.players.callers import valid_token
from chessdada.wire import pool
from chessdada.wire.refusal import BadMessage, Code, Refusal, Unavailable
from chessdada.wire.scopes import Caller

# Each adds its routes.
for _module in ("users", "exports", "challenges", "seeks", "events", "play"):
    import_module(f"chessdada.lichess.{_module}")

PATHS = re.compile(r"/api/(?!v1(/|$))|/(games?/export|broadcast|inbox|study|swiss|team)/")
TESTS_TOKENS = "/api/token/test"  # lichess-bot sends the token in doubt as its header too.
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
        send = partial(send_unless_gone, send)
        try:
            body = await read_body(receive)
            if body is None:
                return
            call, answer = await _answer(scope, body)
            if isinstance(answer, streams.Stream):
                await streams.serve(answer, call, scope, receive, send)
            elif isinstance(answer, Text):
                await _send_text(answer, receive, send)
            else:
                await _send_json(200, answer, send)
        except Refusal as refusal:
            error = {"error": refusal.message, "code": refusal.code}
            await _send_json(STATUSES.get(refusal.code, 400), error, send)


async def _answer(scope: dict[str, Any], body: bytes) -> tuple[Call, object]:
    process = Process.running()
    arrived = process.clock.now()
    route, parts = _find(scope["method"], scope["path"])
    request = _request(scope, body)
    caller = account = None
    if (authorization := request.headers.get("Authorization")) and route.path != TESTS_TOKENS:
        token = await process.database.read(valid_token, authorization)
        caller, account = Caller(token.player_id, authorization, token.scopes), token.player
        process[Allowances].spend(caller.player, process.clock.now())
    call = Call(process, request, arrived, caller, account)
    if route.needs is not None:
        call.check(route.needs)
    answer = partial(route.answer, call, **parts)
    if not inspect.iscoroutinefunction(route.answer):
        return call, await sync_to_async(_on_a_thread, thread_sensitive=False)(answer)
    await process.ensure_healthy()
    return call, await answer()


def _find(method: str, path: str) -> tuple[Route, dict[str, str]]:
    found = [(route, match) for route in ROUTES if (match := route.pattern.fullmatch(path))]
    for route, match in found:
        if route.method == method:
            return route, match.groupdict()
    if found:
        raise BadMessage(f"Use {found[0][0].method} here.")
    raise Refusal(Code.NOT_FOUND, f"ChessDada does not support {method} {path[:100]}.")


def _request(scope: dict[str, Any], body: bytes) -> ASGIRequest:
    try:
        request = ASGIRequest({**scope, "scheme": scheme_of(scope)}, io.BytesIO(body))
        request.get_host()
    except DisallowedHost:
        raise BadMessage("The site does not answer to this name.") from None
    except (ValueError, LookupError):
        raise BadMessage("The request's address or headers cannot be read.") from None
    return request


@pool.giving_back
def _on_a_thread(answer: Callable[[], object]) -> object:
    try:
        return answer()
    except TROUBLE as error:
        raise Unavailable() from error


async def _send_json(status: int, value: object, send: Any) -> None:
    body = msgspec.json.encode(value)
    await send(streams.head(status, JSON, (b"content-length", b"%d" % len(body))))
    await send({"type": "http.response.body", "body": body})


async def _send_text(text: Text, receive: Any, send: Any) -> None:
    head = streams.head(200, f"{text.media_type}; charset=utf-8")
    if isinstance(text.pieces, str):
        await send(head)
        await send({"type": "http.response.body", "body": text.pieces.encode()})
        return
    try:
        piece = await anext(text.pieces)
    except TROUBLE as error:  # Later it can only cut the answer short.
        raise Unavailable() from error
    await send(head)
    gone = asyncio.create_task(receive())
    try:
        while not gone.done():
            await send({"type": "http.response.body", "body": piece.encode(), "more_body": True})
            piece = await anext(text.pieces)
    except StopAsyncIteration:
        await send({"type": "http.response.body"})
    finally:
        gone.cancel()
