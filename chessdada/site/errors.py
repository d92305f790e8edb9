"""Error pages that say what went wrong, and what to do."""

import sys

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from chessdada.live.database import TROUBLE
from chessdada.players.limits import LOCKED_OUT
from chessdada.wire.refusal import Unavailable


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        advice = "To use this address, the site's admin sets CHESSDADA_URL to it."
        return _page(400, "The site does not answer to this name", advice)
    return _page(400, "That request made no sense", "Go back, reload the page and try again.")


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = "Go back, reload the page and try again. The site needs cookies to be allowed."
    return _page(403, "That form has expired", advice)


def locked_out(request: HttpRequest, *_: object) -> HttpResponse:
    return _page(429, "Too many tries", LOCKED_OUT)


def server_error(request: HttpRequest) -> HttpResponse:
    if isinstance(sys.exception(), (*TROUBLE, Unavailable)):
        advice = "Games are paused, no clock is running, and no move is lost. Try again shortly."
        return _page(503, "The server cannot reach its database", advice)
    return _page(500, "The server slipped", "Every move is safe. Try again in a moment.")


def _page(status: int, title: str, advice: str) -> HttpResponse:
    html = render_to_string("site/error.html", {"title": title, "advice": advice})
    return HttpResponse(html, status=status)
