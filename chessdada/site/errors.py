"""Error pages that say what went wrong, and what to do."""

import sys
from functools import lru_cache
from typing import Any

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import get_language

from chessdada.live.http.requests import retry_headers
from chessdada.live.process.database import DATABASE_ERRORS
from chessdada.players.sign_in.limits import LOCKED_OUT
from chessdada.refusal import Busy, Code, Refusal, Unavailable
from chessdada.web.refusing import STATUSES, error_page
from chessdada.words import gettext, joined

BUSY_PAGE_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:"
)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        advice = gettext("To use this address, the site’s admin sets CHESSDADA_URL to it.")
        return error_page(None, gettext("The site does not answer to this name"), advice, 400)
    return error_page(
        None,
        gettext("The site could not read that request"),
        gettext("Go back, reload the page and try again."),
        400,
    )


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = gettext(
        "Go back, reload the page and try again. The site needs cookies to be allowed."
    )
    return error_page(request, gettext("That form has expired"), advice, 403)


def locked_out(request: HttpRequest, *_: object) -> HttpResponse:
    return error_page(request, gettext("Too many tries"), LOCKED_OUT, 429)


def refused(scope: dict[str, Any], refusal: Refusal) -> HttpResponse:
    """Answer a request that Django never saw. This runs on the event loop, and reads nothing."""
    status = STATUSES[refusal.code]
    response: HttpResponse
    if scope["path"].startswith("/api/"):
        response = JsonResponse({"code": refusal.code, "message": refusal.message}, status=status)
    elif refusal.code is Code.TOO_LARGE:
        advice = joined([refusal.message, gettext("Go back, and send less.")])
        response = error_page(None, gettext("That was too much to send"), advice, status)
    else:
        page = _busy_page(refusal.message, get_language(), posted=scope["method"] == "POST")
        headers = {"Content-Security-Policy": BUSY_PAGE_POLICY, "Cache-Control": "no-store"}
        response = HttpResponse(page, status=status, headers=headers)
    for name, value in retry_headers(refusal):
        response[name.decode()] = value
    return response


@lru_cache
def _busy_page(limit: str, language: str, *, posted: bool) -> str:
    context = {"limit": limit, "language": language, "posted": posted}
    context["seconds"] = Busy.RETRY_AFTER_SECONDS
    return render_to_string("site/busy.html", context)


def server_error(request: HttpRequest) -> HttpResponse:
    if isinstance(sys.exception(), (*DATABASE_ERRORS, Unavailable)):
        advice = gettext(
            "Games are paused, no clock is running, and no move is lost. Try again shortly."
        )
        return error_page(None, gettext("The server cannot reach its database"), advice, 503)
    return error_page(
        None,
        gettext("Something went wrong"),
        gettext("Every move is safe. Try again in a moment."),
        500,
    )
