"""Bearer tokens: issuing and finding them, and the personal ones that players give to programs."""

import hashlib
import secrets
from collections.abc import Collection

from django.db import transaction
from django.db.models import QuerySet

from chessdada.players import club
from chessdada.players.models import Player, Token, valid_tokens
from chessdada.refusal import Code, Refusal
from chessdada.web.scopes import Scope

MAX_PERSONAL = 20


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


def personal(player: Player) -> QuerySet[Token]:
    return player.tokens.exclude(scope_names="").order_by("-id")


@transaction.atomic
def make_personal(player: Player, name: str, scopes: Collection[Scope]) -> str:
    assert scopes, "A token without any would be a sign-in's."
    club.check_may_have_tokens(Player.objects.lock(player.id)[player.id])
    if personal(player).filter(name=name).exists():
        raise Refusal(Code.NAME_TAKEN, "You already have a token with this name.", "name")
    if personal(player).count() >= MAX_PERSONAL:
        raise Refusal(Code.FORBIDDEN, f"You can have {MAX_PERSONAL} tokens. Revoke one first.")
    return issue(player, name=name, scope_names=",".join(sorted(set(scopes))))


@transaction.atomic
def revoke_personal(player: Player, id: int) -> None:
    personal(player).filter(id=id).delete()
    player.revoke()


def _digest(secret: str) -> str:
    # A token is 256 random bits, so a fast hash cannot be searched.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
