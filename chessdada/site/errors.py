"""Error pages that say what went wrong, and what to do.

Django runs its four handlers on threads that every request shares, outside all middleware. So each
gives back any database connection itself, or those threads would come to hold the whole pool.
"""

import sys

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views import defaults

from chessdada.live.database import TROUBLE
from chessdada.players.limits import LOCKED_OUT
from chessdada.wire import pool
from chessdada.wire.refusal import Refusal, Unavailable

forbidden = pool.giving_back(defaults.permission_denied)
not_found = pool.giving_back(defaults.page_not_found)


@pool.giving_back
def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        advice = "To use this address, the site's admin sets CHESSDADA_URL to it."
        return _page(400, "The site does not answer to this name", advice)
    return _page(400, "That request made no sense", "Go back, reload the page and try again.")


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = "Go back, reload the page and try again. The site needs cookies to be allowed."
    return _page(403, "That form has expired", advice, request)


def locked_out(request: HttpRequest, *_: object) -> HttpResponse:
    return _page(429, "Too many tries", LOCKED_OUT, request)


def too_large(refusal: Refusal) -> HttpResponse:
    return _page(413, "That was too much to send", f"{refusal.message} Go back, and send less.")


@pool.giving_back
def server_error(request: HttpRequest) -> HttpResponse:
    if isinstance(sys.exception(), (*TROUBLE, Unavailable)):
        advice = "Games are paused, no clock is running, and no move is lost. Try again shortly."
        return _page(503, "The server cannot reach its database", advice)
    return _page(500, "The server slipped", "Every move is safe. Try again in a moment.")


def _page(status: int, title: str, advice: str, request: HttpRequest | None = None) -> HttpResponse:
    """Without the request it reads no database, and so shows neither the club nor the player."""
    html = render_to_string("site/error.html", {"title": title, "advice": advice}, request)
    return HttpResponse(html, status=status)
