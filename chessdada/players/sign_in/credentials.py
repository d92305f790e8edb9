"""Finds the player behind a credential, which is a bearer token's header or a session's key."""

from django.contrib import auth
from django.http import HttpRequest

from chessdada.players.models import Player
from chessdada.players.sign_in import tokens
from chessdada.players.sign_in.sessions import SessionStore

SESSION = "Session "  # It comes before a session's key.


def holder_of(credential: str) -> int | None:
    """Return the player whom a credential stands for now, if any."""
    if not credential.startswith(SESSION):
        token = tokens.bearer(credential)
        return token.player_id if token else None
    request = HttpRequest()
    request.session = SessionStore(credential.removeprefix(SESSION))
    user = auth.get_user(request)
    return user.id if isinstance(user, Player) else None
