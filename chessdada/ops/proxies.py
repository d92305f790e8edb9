"""Notices a proxy whose header is not believed, and tells the admins of it on the dashboard.

Behind such a proxy everyone has the same address, so they share its limits, and one person's wrong
passwords lock a name for all.
"""

import re

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from chessdada.web.views import View

HEADERS = ("X-Forwarded-For", "Forwarded", "X-Real-IP", "CF-Connecting-IP", "True-Client-IP")
REMEMBERED_SECONDS = 24 * 60 * 60
_KEYS = {f"HTTP_{header.upper().replace('-', '_')}": header for header in HEADERS}


def note_unheeded_header(view: View) -> View:
    """Make the middleware. Each process remembers what it saw last, the dashboard's own too."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if sent := [key for key in _KEYS if key in request.META]:
            address = request.META.get("REMOTE_ADDR", "")
            # The server has already put the address from a trusted header in the proxy's place.
            named = re.findall(r"[\w.:]+", " ".join(request.META[key] for key in sent))
            if not any(address in (each, each.rpartition(":")[0]) for each in named):
                cache.set(
                    __name__, {"header": _KEYS[sent[0]], "proxy": address}, REMEMBERED_SECONDS
                )
        return view(request)

    return middleware


def panel(request: HttpRequest) -> str:
    seen = cache.get(__name__)
    return render_to_string("admin/ops/proxy_panel.html", {"seen": seen}) if seen else ""
