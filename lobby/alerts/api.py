"""The routes by which a member chooses the speeds at which they want to be told of games."""

from django.http import HttpRequest
from ninja import Field, Router, Schema

from chessdada.players.sign_in import callers
from chessdada.refusal import Code, Refusal
from chessdada.web import scopes
from chessdada.words import gettext
from games.rules.terms import SPEEDS, Speed
from lobby.models import AlertWish

router = Router(tags=["lobby"], auth=callers.SIGNED_IN)


class Alerts(Schema):
    speeds: list[Speed] = Field(max_length=20)


@router.get("", response=Alerts)
def alerts(request: HttpRequest) -> dict[str, list[str]]:
    return {"speeds": AlertWish.speeds_of(callers.require_scope(request, scopes.SIGN_IN_ONLY).id)}


@router.put("", response=Alerts)
def choose_alerts(request: HttpRequest, body: Alerts) -> dict[str, list[str]]:
    """Tells the caller when someone is waiting for a game at one of these speeds."""
    player = callers.require_scope(request, scopes.SIGN_IN_ONLY)
    if player.guest:
        raise Refusal(Code.FORBIDDEN, gettext("Only members can be told of games. Register first."))
    speeds = " ".join(speed for speed in SPEEDS if speed in body.speeds)
    AlertWish.objects.update_or_create(player=player, defaults={"speeds": speeds})
    return alerts(request)
