"""Beginning and ending a sign-in, which is a browser session, a bearer token or both."""

import hashlib
import secrets

from django.contrib import auth
from django.contrib.auth.signals import user_logged_out
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.dispatch import receiver
from django.http import HttpRequest

from chessdada.players.models import Player, Token
from chessdada.wire.prepared import Prepared

PASSWORD_BACKEND = "django.contrib.auth.backends.ModelBackend"


def start_session(request: HttpRequest, player: Player, *, shared: bool = False) -> None:
    """On a `shared` computer, the session ends when the browser closes."""
    if request.user.is_authenticated and request.user != player:
        auth.logout(request)
    old_key = request.session.session_key
    auth.login(request, player, backend=PASSWORD_BACKEND)
    request.session.set_expiry(0 if shared else None)
    request.session.save()
    if old_key:  # Registering renews the key, and is still the same sign-in.
        player.tokens.filter(session_key=old_key).update(session_key=request.session.session_key)


def issue_token(player: Player, session_key: str | None) -> str:
    token = secrets.token_urlsafe(32)
    Token.objects.create(player=player, digest=_digest(token), session_key=session_key or "")
    return token


def bearer(authorization: str) -> Token | None:
    """The valid token in an Authorization header, if there is one."""
    scheme, _, token = authorization.partition(" ")
    if scheme.lower() != "bearer":
        return None
    return _tokens.first(_digest(token.strip()))


@Prepared
def _tokens(digest: str) -> QuerySet[Token]:
    return Token.objects.select_related("player").filter(digest=digest, player__is_active=True)


def sign_out(request: HttpRequest) -> None:
    """End the sign-in that the request came by."""
    if token := bearer(request.headers.get("Authorization", "")):
        user_logged_out.send(sender=Player, request=request, user=token.player)
        Session.objects.filter(session_key=token.session_key).delete()
        token.delete()
    else:
        auth.logout(request)


@receiver(user_logged_out)
def _on_sign_out(request: HttpRequest, user: Player | None, **_: object) -> None:
    if user is None:
        return
    user.revoke()
    if request.session.session_key:
        user.tokens.filter(session_key=request.session.session_key).delete()


def _digest(token: str) -> str:
    # A token is 256 random bits, so a fast hash cannot be searched.
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
