"""Notices a proxy whose header is not believed, so that the Health page can tell the admins.

Behind such a proxy everyone has the same address, so they share its limits, and one person's wrong
passwords lock a name for all.
"""

import re

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse

from chessdada.web.views import View

HEADERS = ("X-Forwarded-For", "Forwarded", "X-Real-IP", "CF-Connecting-IP", "True-Client-IP")
REMEMBERED_SECONDS = 24 * 60 * 60
_KEYS = {f"HTTP_{header.upper().replace('-', '_')}": header for header in HEADERS}


def unheeded_header(request: HttpRequest) -> str:
    """Return the header in which a request names its client, if the site did not believe it."""
    if not (sent := [key for key in _KEYS if key in request.META]):
        return ""
    address = request.META.get("REMOTE_ADDR", "")
    # The server has already put the address from a trusted header in the proxy's place.
    named = re.findall(r"[\w.:]+", " ".join(request.META[key] for key in sent))
    is_heeded = any(address in (each, each.rpartition(":")[0]) for each in named)
    return "" if is_heeded else _KEYS[sent[0]]


def note_unheeded_header(view: View) -> View:
    """Make the middleware. Each process remembers what it saw last, the Health page's own too."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if header := unheeded_header(request):
            cache.set(__name__, (header, request.META.get("REMOTE_ADDR", "")), REMEMBERED_SECONDS)
        return view(request)

    return middleware


def last_unheeded() -> tuple[str, str] | None:
    """Return the header and the address of the last such request that this process saw today."""
    seen: tuple[str, str] | None = cache.get(__name__)
    return seen
