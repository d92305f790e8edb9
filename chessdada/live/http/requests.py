"""Reading an HTTP request from ASGI, and sending its answer."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.http import HttpResponse, HttpResponseBase

from chessdada.refusal import Busy, Code, Refusal
from chessdada.words import gettext

CHUNK_BYTES = 64 * 1024
MAX_BODY_BYTES = 64 * 1024


async def read_body(
    receive: Any, may_upload: Callable[[], Awaitable[bool]] | None = None
) -> bytes | None:
    """Return the body, or None if the client has gone. Django would spool any size to disk.

    `may_upload` is asked once a body passes the usual limit, and can allow Django's larger one.
    """
    body, more, is_upload = bytearray(), True, False
    while more:
        event = await receive()
        if event["type"] == "http.disconnect":
            return None
        body += event.get("body", b"")
        more = event.get("more_body", False)
        if len(body) > MAX_BODY_BYTES and not is_upload:
            is_upload = may_upload is not None and await may_upload()
            if not is_upload:
                raise Refusal(Code.TOO_LARGE, gettext("A request can be at most 64 KiB."))
        if len(body) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:  # This leaves room for the encoding.
            raise Refusal(Code.TOO_LARGE, gettext("An upload can be at most 5 MiB."))
    return bytes(body)


async def until_gone(answering: Coroutine[Any, Any, None], receive: Any) -> None:
    """Answer a request whose body has been read, but stop if its client goes away."""
    answer, gone = asyncio.create_task(answering), asyncio.create_task(receive())
    try:
        await asyncio.wait((answer, gone), return_when=asyncio.FIRST_COMPLETED)
    finally:
        gone.cancel()
        answer.cancel()
    await asyncio.wait([answer])
    if not answer.cancelled():
        answer.result()


async def send_unless_gone(send: Any, event: dict[str, Any]) -> None:
    with suppress(OSError, RuntimeError):  # uvloop's word for a client that has gone.
        await send(event)


async def send_response(response: HttpResponse, send: Any) -> None:
    await send(start_of(response))
    await send_body(response.content, send)


def start_of(response: HttpResponseBase) -> dict[str, object]:
    cookies = [("Set-Cookie", each.OutputString()) for each in response.cookies.values()]
    headers = [
        (name.encode(), text.encode("latin-1")) for name, text in (*response.items(), *cookies)
    ]
    return {"type": "http.response.start", "status": response.status_code, "headers": headers}


async def send_body(body: bytes, send: Any, *, more: bool = False) -> None:
    """Send bytes a chunk at a time, so that a slow reader's buffer stays small."""
    for start in range(0, len(body) or 1, CHUNK_BYTES):
        end = start + CHUNK_BYTES
        event = {"body": body[start:end], "more_body": more or end < len(body)}
        await send({"type": "http.response.body", **event})
        if event["more_body"]:
            # The server learns of a failed write only in the loop's next turn. Until then it would
            # write each further chunk to the lost connection, and some loops log every such write.
            await asyncio.sleep(0)


async def send_pieces(pieces: AsyncIterator[bytes], send: Any) -> None:
    async for piece in pieces:
        await send_body(piece, send, more=True)
    await send_body(b"", send)


def retry_headers(refusal: Refusal) -> list[tuple[bytes, bytes]]:
    """Tell a client that was turned away when to come back, and have it free its descriptor."""
    if not isinstance(refusal, Busy):
        return []
    return [(b"retry-after", b"%d" % Busy.RETRY_AFTER_SECONDS), (b"connection", b"close")]


def scheme_of(scope: dict[str, Any]) -> str:
    """Return `https` for an https site, unless its proxy says that the request came by http.

    Assuming http instead would redirect for ever behind a proxy that says nothing.
    """
    plain = (b"x-forwarded-proto", b"http") in scope["headers"]
    return "https" if settings.SECURE_SSL_REDIRECT and not plain else "http"
