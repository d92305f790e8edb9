"""The health check."""

from django.http import HttpRequest, HttpResponse

from chessdada.live.process import Process
from chessdada.wire.refusal import Unavailable


async def healthz(request: HttpRequest) -> HttpResponse:
    """200 while games can be played, else 503."""
    try:
        await Process.running().ensure_healthy()
    except Unavailable as refusal:
        return HttpResponse(f"{refusal.message}\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")
