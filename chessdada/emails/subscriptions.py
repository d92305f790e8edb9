"""Turning a player's emails on and off, and confirming their address."""

from enum import StrEnum, auto

from django.conf import settings
from django.db import transaction

from chessdada.emails import links, outbox
from chessdada.emails.models import Email, Subscription
from chessdada.players.models import Player
from chessdada.refusal import Code, Refusal

CONFIRMATIONS_A_DAY = 3  # Anyone can type a stranger's address.


class Standing(StrEnum):
    OFF = auto()
    UNCONFIRMED = auto()
    ON = auto()


def standing(player: Player) -> Standing:
    subscription = Subscription.objects.filter(player=player, is_on=True).first()
    if not (subscription and player.email):
        return Standing.OFF
    return Standing.ON if subscription.confirmed_address == player.email else Standing.UNCONFIRMED


@transaction.atomic
def turn_on(id: int, now: int) -> None:
    """Turn a player's emails on, and send them a link if their address is yet to be confirmed."""
    player = Player.objects.lock(id)[id]
    if not settings.SENDS_EMAIL:
        raise Refusal(Code.FORBIDDEN, "This site sends no email.")
    if not player.email:
        raise Refusal(Code.FORBIDDEN, "Add an email address to your account first.")
    Subscription.objects.update_or_create(player=player, defaults={"is_on": True})
    if standing(player) is Standing.ON:
        return
    if outbox.count_of_last_day(id, outbox.CONFIRMATION, now) >= CONFIRMATIONS_A_DAY:
        message = f"A link can be sent {CONFIRMATIONS_A_DAY} times a day. Look in your spam folder."
        raise Refusal(Code.RATE_LIMITED, message)
    text = (
        "To get email about your daily games, confirm that this address is yours:\n"
        f"{links.to_confirm(player)}\n\n"
        "If you did not ask for this, do nothing, and you will get none."
    )
    outbox.add(player, outbox.CONFIRMATION, "Confirm your email address", text, now)


def confirm(player: Player) -> None:
    confirmed = {"is_on": True, "confirmed_address": player.email}
    Subscription.objects.update_or_create(player=player, defaults=confirmed)


def turn_off(player: Player) -> None:
    Subscription.objects.filter(player=player).update(is_on=False)


def erase(player: Player) -> None:
    """Delete a player's address, and the emails that are to them or that name them."""
    Subscription.objects.filter(player=player).delete()
    Email.objects.filter(player=player).delete()
    Email.objects.filter(body__regex=rf"(^|\s){player.username}[\s.,]").delete()
