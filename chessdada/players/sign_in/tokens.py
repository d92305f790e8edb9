"""Issues bearer tokens, and finds them again."""

import hashlib
import secrets
from collections.abc import Collection

from django.http import HttpRequest

from chessdada.players.models import Player, Token, valid_tokens


def issue(player: Player, **details: str) -> str:
    """Make a token and return its secret, which can never be read again."""
    secret = secrets.token_hex(32)  # Lichess's clients expect only letters, digits and _.
    Token.objects.create(player=player, digest=_digest(secret), **details)
    return secret


def find(secrets: Collection[str]) -> dict[str, Token]:
    """Return those of the tokens that are valid, by their secrets."""
    by_digest = {_digest(secret): secret for secret in secrets}
    return {by_digest[token.digest]: token for token in valid_tokens(by_digest)}


def bearer(authorization: str) -> Token | None:
    """Return the valid token in an Authorization header, if there is one."""
    scheme, _, secret = authorization.partition(" ")
    return (
        next(valid_tokens([_digest(secret.strip())]), None) if scheme.lower() == "bearer" else None
    )


def of_request(request: HttpRequest) -> Token | None:
    """Return the valid token that a request came with, if there is one."""
    return bearer(request.headers.get("Authorization", ""))


def _digest(secret: str) -> str:
    # A token is 256 random bits, so a fast hash cannot be searched.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
