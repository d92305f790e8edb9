"""The personal tokens that players make for their programs, and who may have them."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import QuerySet

from chessdada.players.groups.visibility import viewer
from chessdada.players.models import Club, Player, Token
from chessdada.players.sign_in.tokens import issue
from chessdada.refusal import Code, Refusal
from chessdada.web.scopes import Scope
from chessdada.words import gettext

MAX_PERSONAL = 20


def may_have_tokens(player: Player) -> bool:
    """Say whether a player may make personal tokens, and turn their account into a bot."""
    if player.is_stranger:
        return False
    club = Club.current()
    return club.member_tokens or player.is_staff or viewer(player.id, club).is_organiser


def check_may_have_tokens(player: Player) -> None:
    if not may_have_tokens(player):
        message = gettext("On this site, only an organiser can have tokens or a bot.")
        if player.is_stranger:
            message = gettext("On this site, only a registered member can have tokens or a bot.")
        raise Refusal(Code.FORBIDDEN, message)


def personal(player: Player) -> QuerySet[Token]:
    return player.tokens.exclude(scope_names="").order_by("-id")


@transaction.atomic
def make_personal(player: Player, name: str, scopes: Collection[Scope]) -> str:
    assert scopes, "A token without any would be a sign-in's."
    check_may_have_tokens(Player.objects.lock(player.id)[player.id])
    if personal(player).filter(name=name).exists():
        raise Refusal(Code.NAME_TAKEN, gettext("You already have a token with this name."), "name")
    if personal(player).count() >= MAX_PERSONAL:
        raise Refusal(
            Code.FORBIDDEN,
            gettext(
                "You can have %(max_personal)s tokens. Revoke one first.", max_personal=MAX_PERSONAL
            ),
        )
    return issue(player, name=name, scope_names=",".join(sorted(set(scopes))))


@transaction.atomic
def revoke_personal(player: Player, id: int) -> None:
    personal(player).filter(id=id).delete()
    player.revoke()
