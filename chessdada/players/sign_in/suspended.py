"""Recognises the browser of a suspended player, whom Django treats as a visitor."""

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare
from django.utils.functional import SimpleLazyObject

from chessdada.players.models import Player


def player_of(request: HttpRequest) -> Player | None:
    """Return the suspended player whose sign-in this browser holds, if any."""
    if not hasattr(request, "user") or request.user.is_authenticated:
        return None
    id, digest = request.session.get(SESSION_KEY), request.session.get(HASH_SESSION_KEY, "")
    player = Player.objects.filter(id=id, is_active=False).first() if id else None
    if player and constant_time_compare(digest, player.get_session_auth_hash()):
        return player
    return None


def for_pages(request: HttpRequest) -> dict[str, object]:
    """Give templates the `suspended` player. This is a context processor."""
    return {"suspended": SimpleLazyObject(lambda: player_of(request))}
