"""What is settled about an HTTP request before Django sees it."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any

from django.conf import settings
from django.http import HttpResponse, JsonResponse

from chessdada.wire.refusal import Code, Refusal

HEAD_START_SECONDS = 0.02  # The next request starts when this one is answered, or after this.


class Gate:
    """ASGI middleware. Django would spool a body of any size to disk before it refused it."""

    def __init__(self, application: Any, page_for: Callable[[Refusal], HttpResponse]) -> None:
        self._page_for = page_for
        self._application = application
        self._turn = asyncio.Lock()

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        try:
            body = await read_body(receive)
        except Refusal as refusal:
            for_a_program = scope["path"].startswith("/api/")
            await _send((_json_for if for_a_program else self._page_for)(refusal), send)
            return
        if body is None:
            return
        unread = [{"type": "http.request", "body": body}]

        async def receive_again() -> Any:
            return unread.pop() if unread else await receive()

        scope = {**scope, "scheme": scheme_of(scope)}
        answering = self._application(scope, receive_again, partial(send_unless_gone, send))
        await (answering if scope["method"] in ("GET", "HEAD") else self._in_turn(answering))

    async def _in_turn(self, answering: Coroutine[Any, Any, None]) -> None:
        """Each request gets a thread, and a class that signs in at once would crowd out the games.

        Pages do not queue here: a player's reload must not wait behind anybody.
        """
        async with asyncio.TaskGroup() as tasks, self._turn:
            await asyncio.wait([tasks.create_task(answering)], timeout=HEAD_START_SECONDS)


async def read_body(receive: Any) -> bytes | None:
    """None if the client has gone."""
    body, more = b"", True
    while more:
        event = await receive()
        if event["type"] == "http.disconnect":
            return None
        body, more = body + event.get("body", b""), event.get("more_body", False)
        if len(body) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            raise Refusal(Code.TOO_LARGE, "A request's body is at most 64 KiB.")
    return body


async def send_unless_gone(send: Any, event: dict[str, Any]) -> None:
    with suppress(OSError, RuntimeError):  # uvloop's word for a client that has gone.
        await send(event)


def scheme_of(scope: dict[str, Any]) -> str:
    """An https site is behind a proxy. Unless that says otherwise, it was reached by https.

    Assuming http instead would redirect for ever behind a proxy that says nothing.
    """
    plain = (b"x-forwarded-proto", b"http") in scope["headers"]
    return "https" if settings.SECURE_SSL_REDIRECT and not plain else "http"


def _json_for(refusal: Refusal) -> HttpResponse:
    return JsonResponse({"code": refusal.code, "message": refusal.message}, status=413)


async def _send(response: HttpResponse, send: Any) -> None:
    headers = [(name.encode(), value.encode()) for name, value in response.items()]
    await send({"type": "http.response.start", "status": response.status_code, "headers": headers})
    await send({"type": "http.response.body", "body": response.content})
