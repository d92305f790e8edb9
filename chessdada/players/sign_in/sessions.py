"""Stores and renews browser sessions, and recognises the session of a suspended player."""

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from chessdada.live.process.serving import process_of
from chessdada.players.models import Player
from chessdada.refusal import Unavailable
from chessdada.web.views import View

VISITED = "visited"  # the key under which a session has the day of its last visit


class SessionStore(db.SessionStore):
    """Treats a malformed key as no key. PostgreSQL would answer a NUL in one with an error."""

    def __init__(self, session_key: str | None = None) -> None:
        is_well_formed = session_key and session_key.isascii() and session_key.isalnum()
        super().__init__(session_key if is_well_formed else None)


def remember_browser(view: View) -> View:
    """Keep a browser signed in for a year from its last visit, not from its first."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = view(request)
        session = request.session
        is_a_visit = response.status_code == 200 and session.accessed
        if is_a_visit and _can_store(request) and SESSION_KEY in session:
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


def suspended_player(request: HttpRequest) -> Player | None:
    """Return this browser's player if they are suspended, since Django treats them as a visitor."""
    if not hasattr(request, "user") or request.user.is_authenticated:
        return None
    id, digest = request.session.get(SESSION_KEY), request.session.get(HASH_SESSION_KEY, "")
    player = Player.objects.filter(id=id, is_active=False).first() if id else None
    if player and constant_time_compare(digest, player.get_session_auth_hash()):
        return player
    return None
