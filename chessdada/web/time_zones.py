"""Shows each viewer times in their own time zone, which their browser keeps in a cookie.

Whatever counts by days, such as a game's date or a rating list, goes by the site's zone instead.
`days.site_date` gives that day.
"""

from functools import cache
from urllib.parse import unquote
from zoneinfo import available_timezones

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from chessdada.web.views import View

COOKIE = "time_zone"


@cache
def known() -> frozenset[str]:
    return frozenset(available_timezones() - {"localtime", "Factory"})


def of_browser(request: HttpRequest) -> str:
    """Return the name of the browser's time zone, or an empty text if it has not given one."""
    zone = unquote(request.COOKIES.get(COOKIE, ""))
    return zone if zone and zone in known() else ""


def in_the_viewers_zone(view: View) -> View:
    """Make the middleware. The API stays in the site's zone, since programs read it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path.startswith("/api/") or not (zone := of_browser(request)):
            return view(request)
        with timezone.override(zone):
            return view(request)

    return middleware
