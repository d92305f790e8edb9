"""Says who would get a notification at once although they are not on the site."""

from collections.abc import Collection

from django.conf import settings

from chessdada.emails import outbox
from chessdada.notifications import choices
from chessdada.notifications.kinds import CATEGORY_OF
from chessdada.notifications.models import Device


def reached_now(players: Collection[int], kind: str, now: int, *, with_a_tab: set[int]) -> set[int]:
    """Return the players who get this kind by push or email, and are not in their quiet hours.

    A hidden tab stands in for a push.
    """
    subscribed = Device.objects.filter(player__in=players).values_list("player", flat=True)
    with_device = with_a_tab.union(subscribed)
    confirmed = outbox.subscribers().filter(player__in=players if settings.SENDS_EMAIL else ())
    with_email = set(confirmed.values_list("player", flat=True))
    return {
        player
        for player, chosen in choices.of(with_device | with_email).items()
        if not choices.quiet_until(chosen, kind, now)
        and (
            (player in with_device and choices.wants_push(chosen, kind))
            or (player in with_email and choices.wants_email(chosen, CATEGORY_OF[kind]))
        )
    }
