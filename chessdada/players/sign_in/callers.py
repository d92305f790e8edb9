"""Tells who is behind an API request or a socket: by bearer token, or else by session cookie."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, parse_cookie
from django.http.request import split_domain_port, validate_host
from ninja.security import HttpBearer, SessionAuth
from ninja.utils import check_csrf

from chessdada.players.models import Player, Token
from chessdada.players.sign_in import tokens
from chessdada.players.sign_in.credentials import SESSION, holder_of
from chessdada.refusal import Code, NotSignedIn, Refusal
from chessdada.web.scopes import SIGN_IN_ONLY, Caller, Needs, Scope
from chessdada.words import gettext

SAFE_METHODS = ("GET", "HEAD", "OPTIONS")


def caller(request: HttpRequest) -> Player | None:
    """Return the player who made an API request, or None for a visitor."""
    if "Authorization" in request.headers:
        player = valid_token(request.headers["Authorization"]).player
        player.note_visit()
        return player
    if request.method not in SAFE_METHODS:
        _check_not_forged(request)
    return request.user if isinstance(request.user, Player) else None


def require_player(request: HttpRequest) -> Player:
    player = caller(request)
    if player is None:
        raise NotSignedIn()
    return player


def require_scope(request: HttpRequest, needs: Needs) -> Player:
    """Return the caller, unless they have come with a personal token that lacks the scope."""
    if token := tokens.of_request(request):
        Caller(token.player_id, "", token.scopes).check(needs)
    return require_player(request)


def require_ledger_reader(request: HttpRequest) -> None:
    """Refuse anyone but an admin who may view the ledger. A personal token is not enough."""
    player = require_scope(request, SIGN_IN_ONLY)
    if not (player.is_staff and player.has_perm("ratings.view_entry")):
        raise Refusal(
            Code.FORBIDDEN, gettext("Only an admin who may view the ledger can see this.")
        )


def valid_token(authorization: str) -> Token:
    token = tokens.bearer(authorization)
    if token is None:
        raise NotSignedIn("That token is not valid. It may have been revoked.")
    return token


def _check_not_forged(request: HttpRequest) -> None:
    if request.COOKIES:
        if check_csrf(request) is not None:
            raise Refusal(Code.FORBIDDEN, "A caller with cookies must send an X-CSRFToken header.")
    # Browsers keep our cookies from another site's form, but would store the new ones it earns.
    elif "Origin" in request.headers and not _is_ours(
        request.headers["Origin"], request.get_host()
    ):
        raise Refusal(Code.FORBIDDEN, gettext("That request came from another site."))


def _is_ours(origin: str, host: str) -> bool:
    if settings.PUBLIC_URL and origin == settings.PUBLIC_URL:
        return True
    allowed = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
    secure_only = settings.SESSION_COOKIE_SECURE and host == urlsplit(settings.PUBLIC_URL).netloc
    return allowed and not secure_only and origin in (f"http://{host}", f"https://{host}")


class Bearer(HttpBearer):
    def __call__(self, request: HttpRequest) -> Player | None:
        return self.authenticate(request, "") if "Authorization" in request.headers else None

    def authenticate(self, request: HttpRequest, token: str) -> Player:
        return require_player(request)


class Cookie(SessionAuth):
    def authenticate(self, request: HttpRequest, key: str | None) -> Player:
        return require_player(request)


# For a route's `auth`: it refuses visitors, and says so in the OpenAPI document.
SIGNED_IN = [Bearer(), Cookie(csrf=False)]


def socket_caller(headers: dict[str, str]) -> Caller | None:
    """Return who is behind a socket's handshake, or None for a visitor."""
    if "authorization" in headers:
        token = valid_token(headers["authorization"])
        other_kinds = {Scope.BOARD_PLAY if token.player.bot else Scope.BOT_PLAY}
        scopes = token.scopes and token.scopes - other_kinds
        return Caller(token.player_id, headers["authorization"], scopes)
    session_key = parse_cookie(headers.get("cookie", "")).get(settings.SESSION_COOKIE_NAME)
    if not session_key:
        return None
    if not _is_ours(headers.get("origin", ""), headers.get("host", "")):
        raise Refusal(Code.FORBIDDEN, "A socket that is known by its cookie needs our Origin.")
    player = holder_of(credential := SESSION + session_key)
    return Caller(player, credential) if player else None
