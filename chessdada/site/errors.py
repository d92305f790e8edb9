"""Error pages that say what went wrong, and what to do."""

from django.core.exceptions import DisallowedHost, RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        advice = "To use this address, the site's admin sets CHESSDADA_URL to it."
        return _page(400, "The site does not answer to this name", advice)
    if isinstance(exception, RequestDataTooBig):
        return _page(413, "That was too much to send", "A request's body is at most 64 KiB.")
    return _page(400, "That request made no sense", "Go back, reload the page and try again.")


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = "Go back, reload the page and try again. The site needs cookies to be allowed."
    return _page(403, "That form has expired", advice)


def _page(status: int, title: str, advice: str) -> HttpResponse:
    html = render_to_string("site/error.html", {"title": title, "advice": advice})
    return HttpResponse(html, status=status)
