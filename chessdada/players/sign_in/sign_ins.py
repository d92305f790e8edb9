"""Beginning and ending a sign-in, which is a browser session, a bearer token or both."""

from django.contrib import auth
from django.contrib.auth.signals import user_logged_out
from django.contrib.sessions.models import Session
from django.http import HttpRequest

from chessdada.players.models import Player
from chessdada.players.sign_in import tokens
from chessdada.players.sign_in.sessions import mark_visited
from chessdada.refusal import Code, Refusal

PASSWORD_BACKEND = "django.contrib.auth.backends.ModelBackend"


def start_session(request: HttpRequest, player: Player, *, shared: bool = False) -> None:
    """Sign a browser in. On a `shared` computer, the session ends when the browser closes."""
    if request.user.is_authenticated and request.user != player:
        auth.logout(request)
    old_key = request.session.session_key
    # One transaction for all of this would keep SQLite's write lock from the moves for too long.
    auth.login(request, player, backend=PASSWORD_BACKEND)
    request.session.set_expiry(0 if shared else None)
    mark_visited(request.session)
    if request.session.session_key is None:  # Django has thrown the old session away.
        request.session.save()
    if old_key:  # Registering renews the key, and is still the same sign-in.
        player.tokens.filter(session_key=old_key).update(session_key=request.session.session_key)


def sign_out(request: HttpRequest) -> None:
    """End the sign-in that the request came by."""
    if token := tokens.of_request(request):
        if token.scopes is not None:
            raise Refusal(Code.FORBIDDEN, "A personal token is revoked on the account page.")
        user_logged_out.send(sender=Player, request=request, user=token.player)
        Session.objects.filter(session_key=token.session_key).delete()
        token.delete()
        token.player.revoke()
    else:
        auth.logout(request)


def on_sign_out(request: HttpRequest, user: Player | None, **_: object) -> None:
    """End the token and the sockets that go with a session. This receives `user_logged_out`."""
    if user is None:
        return
    if request.session.session_key:
        user.tokens.filter(session_key=request.session.session_key).delete()
        Session.objects.filter(session_key=request.session.session_key).delete()
    user.revoke()  # This comes last, since the sockets are checked only once.
