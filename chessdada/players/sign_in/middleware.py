"""Keeps a browser signed in for a year from its last visit, not from its first."""

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from chessdada.live.process.serving import process_of
from chessdada.refusal import Unavailable
from chessdada.web.views import View

VISITED = "visited"  # the key under which a session has the day of its last visit


def remember_browser(view: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = view(request)
        session = request.session
        if response.status_code != 200 or not session.accessed or not _can_store(request):
            return response
        if SESSION_KEY in session:
            mark_visited(session)
        return response

    return middleware


def mark_visited(session: SessionBase) -> None:
    """Put today's date in a session, once a day. A changed session is saved with a new expiry."""
    if session.get(VISITED) != (today := timezone.now().date().isoformat()):
        session[VISITED] = today


def _can_store(request: HttpRequest) -> bool:
    try:
        return process_of(request).healthy
    except Unavailable:
        return False
