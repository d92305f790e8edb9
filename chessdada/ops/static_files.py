"""Serves the collected static files from the event loop.

ServeStatic's ASGI application starts a thread for each request, and keeps its file open until the
client has read it. Our largest file is under 2 MB compressed, so its WSGI application reads each
one whole instead.
"""

from functools import partial
from typing import Any

from django.conf import settings
from django.http import HttpResponse
from servestatic import ServeStatic

from chessdada.live.http.requests import send_response, send_unless_gone
from chessdada.ops import assets

ENGINE = "/practice/engine-host.js"
# A worker obeys the policy of its own script, so no page has to allow WebAssembly.
ENGINE_POLICY = "default-src 'none'; connect-src 'self'; script-src 'self' 'wasm-unsafe-eval'"


class StaticFiles:
    """An ASGI application that serves static files, and passes other requests to `otherwise`."""

    def __init__(self, otherwise: Any) -> None:
        self._otherwise = otherwise
        self._server = ServeStatic(
            None,
            assets.collect(),
            f"{settings.STATIC_URL}{assets.version()}/",
            immutable_file_test=lambda *_: True,
            allow_all_origins=False,
            add_headers_function=_add_engine_policy,
        )

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        if file := self._server.files.get(scope["path"]):
            await send_response(_read(file, scope), partial(send_unless_gone, send))
        else:
            await self._otherwise(scope, receive, send)


def _read(file: Any, scope: dict[str, Any]) -> HttpResponse:
    """Return ServeStatic's answer to a request for a file, with its body read into memory."""
    environ = {
        "HTTP_" + name.decode("latin-1").upper().replace("-", "_"): value.decode("latin-1")
        for name, value in scope["headers"]
    }
    found = file.get_response(scope["method"], environ)
    headers = {name: value for name, value in found.headers if value is not None}
    headers.pop("Last-Modified", None)  # The ETag does its job, and a page has 80 files.
    response = HttpResponse(status=found.status, headers=headers)
    if found.file is not None:
        with found.file:
            response.content = found.file.read()
    return response


def _add_engine_policy(headers: Any, path: str, url: str) -> None:
    """Give the engine's script a content security policy of its own."""
    if url.endswith(ENGINE):
        headers["Content-Security-Policy"] = ENGINE_POLICY
