"""Turning a player's emails on and off, and confirming their address."""

from collections.abc import Collection
from enum import StrEnum, auto

from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet

from chessdada.emails import links, outbox
from chessdada.emails.models import Email, Subscription
from chessdada.players.models import Player
from chessdada.refusal import Code, Refusal
from chessdada.words import gettext

CONFIRMATIONS_A_DAY = 3  # Anyone can type a stranger's address.


class Standing(StrEnum):
    OFF = auto()
    LINK_SENT = auto()
    LINK_HELD_BACK = auto()  # The address has changed, and the day's links have all been sent.
    ON = auto()


def standing(player: Player, now: int) -> Standing:
    subscription = Subscription.objects.filter(player=player, is_on=True).first()
    if not (settings.SENDS_EMAIL and subscription and player.email):
        return Standing.OFF
    if subscription.confirmed_address == player.email:
        return Standing.ON
    if subscription.checked_address == player.email or _may_get_link(player, now):
        return Standing.LINK_SENT
    return Standing.LINK_HELD_BACK


def turned_on(players: Collection[int]) -> list[int]:
    """Return the players who have asked for email, even if their address is yet to be confirmed."""
    asked = Subscription.objects.filter(player__in=players, is_on=True)
    return list(asked.values_list("player", flat=True)) if settings.SENDS_EMAIL else []


@transaction.atomic
def turn_on(id: int, now: int) -> None:
    """Turn a player's emails on, and send them a link if their address is yet to be confirmed."""
    player = Player.objects.lock(id)[id]
    if not settings.SENDS_EMAIL:
        raise Refusal(Code.FORBIDDEN, gettext("This site sends no email."))
    if not player.email:
        raise Refusal(Code.FORBIDDEN, gettext("Add an email address to your account first."))
    Subscription.objects.update_or_create(player=player, defaults={"is_on": True})
    if not _check_address(player, now):
        message = gettext(
            "A link can be sent %(confirmations_a_day)s times a day. Look in your spam folder.",
            confirmations_a_day=CONFIRMATIONS_A_DAY,
        )
        raise Refusal(Code.RATE_LIMITED, message)


def with_new_address(now: int) -> list[int]:
    """Return the players whose address has changed, except those who must wait for their link.

    Comparing the addresses finds every change, whichever form, route or command made it.
    """
    changed = _with_unchecked_address().select_related("player")
    return [
        each.player_id
        for each in changed
        if standing(each.player, now) is not Standing.LINK_HELD_BACK
    ]


@transaction.atomic
def follow_new_address(id: int, now: int) -> None:
    """Send a link to a player's new address, unless another process has just done so."""
    player = Player.objects.lock(id)[id]
    if _with_unchecked_address().filter(player=player).exists():
        _check_address(player, now)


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


def _with_unchecked_address() -> QuerySet[Subscription]:
    wanted = Subscription.objects.filter(is_on=True, player__is_active=True)
    return wanted.exclude(checked_address=F("player__email"))


def _may_get_link(player: Player, now: int) -> bool:
    return outbox.count_of_last_day(player.id, outbox.CONFIRMATION, now) < CONFIRMATIONS_A_DAY


def _check_address(player: Player, now: int) -> bool:
    """Send a link if the address needs one. Return False if the day's limit does not allow it."""
    if standing(player, now) in (Standing.LINK_SENT, Standing.LINK_HELD_BACK):
        if not _may_get_link(player, now):
            return False
        subject, context = gettext("Confirm your email address"), {"link": links.to_confirm(player)}
        outbox.add(player, outbox.CONFIRMATION, subject, "emails/confirmation.txt", context, now)
    Subscription.objects.filter(player=player).update(checked_address=player.email)
    return True
