"""The health check. It is answered ahead of Django, under any host name and past every queue."""

from functools import partial
from typing import Any

from django.http import HttpResponse

from chessdada.live.http.requests import send_response, send_unless_gone
from chessdada.live.process.serving import process_of
from chessdada.refusal import Unavailable

PATH = "/healthz"


class HealthCheck:
    def __init__(self, otherwise: Any) -> None:
        self._otherwise = otherwise

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        if scope["path"] == PATH:
            await send_response(await _health(scope), partial(send_unless_gone, send))
        else:
            await self._otherwise(scope, receive, send)


async def _health(scope: dict[str, Any]) -> HttpResponse:
    """Answer 200 while games can be played, and otherwise 503."""
    try:
        await process_of(scope).ensure_healthy()
    except Unavailable as refusal:
        return HttpResponse(f"{refusal.message}\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")
