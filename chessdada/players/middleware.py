"""Keeps a browser signed in for a year from its last visit, not from its first."""

from collections.abc import Callable

from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

View = Callable[[HttpRequest], HttpResponse]


def remember_browser(view: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = view(request)
        session, today = request.session, timezone.now().date().isoformat()
        if session.accessed and SESSION_KEY in session and session.get("visited") != today:
            session["visited"] = today  # A changed session is saved with a new expiry.
        return response

    return middleware
