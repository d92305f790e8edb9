"""The queue of pushes: adding to it, deciding which are to be sent now, and noting the outcome."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from chessdada.notifications import choices, schemas
from chessdada.notifications.kinds import CATEGORY_OF, Category
from chessdada.notifications.models import Choices, Device, Notification, Push
from chessdada.notifications.push import devices
from chessdada.players.models import Club

Attentive = Callable[[Collection[int]], Collection[int]]  # picks those who are looking at the site

CLAIM_MS = 60_000  # An attempt that has not reported by then is taken to have died.
LOOK_AGAIN_MS = 15_000  # whether a player has left the site
FIRST_WAIT_MS, MAX_ATTEMPTS = 5000, 10  # The wait doubles, so the last comes after 40 minutes.
GONE = (404, 410)


@dataclass(frozen=True)
class Attempt:
    push: Push
    message: schemas.DeviceMessage
    seconds_to_live: int
    is_urgent: bool


@dataclass(frozen=True)
class Answer:
    status: int | None = None  # None if the push service did not answer
    retry_after_ms: int = 0


def add(rows: list[Notification]) -> None:
    """Queue a push of each notification for each of its player's devices.

    It replaces any that waits with the same topic.
    """
    newest = {(row.player_id, row.topic): row for row in rows if row.kind in CATEGORY_OF}
    theirs = Device.objects.filter(player__in={player for player, _ in newest})
    found: dict[int, list[int]] = {}
    for player, device in theirs.values_list("player", "id"):
        found.setdefault(player, []).append(device)
    Push.objects.bulk_create(
        [
            Push(notification=row, device_id=device, topic=topic)
            for (player, topic), row in newest.items()
            for device in found.get(player, ())
        ],
        update_conflicts=True,
        unique_fields=["device", "topic"],
        update_fields=["notification", "due_at", "expires_at", "attempts"],
    )


def due(now: int) -> QuerySet[Push]:
    return Push.objects.filter(Q(due_at=None) | Q(due_at__lte=now))


@transaction.atomic
def claim(count: int, attentive: Attentive, now: int) -> list[Attempt]:
    """Look at some pushes that are due. Drop or put off each one, or else return it to be sent."""
    unlocked = due(now).select_for_update(skip_locked=True, of=["self"]).order_by("id")
    pushes = list(
        unlocked.select_related("device__player", "notification__player", "notification__other")[
            :count
        ]
    )
    players = {push.device.player_id for push in pushes}
    chosen, looking, club, attempts = choices.of(players), attentive(players), Club.current(), []
    for push in pushes:
        category, player = CATEGORY_OF[push.notification.kind], push.device.player_id
        is_new = push.expires_at is None
        age = (timezone.now() - push.notification.at).total_seconds()
        expires_at = push.expires_at or now + round((category.push_seconds - age) * 1000)
        send_at = _send_at(push, category, chosen[player], player in looking, now)
        if send_at is not None and is_new:
            send_at = max(send_at, now + category.gathers_seconds * 1000)
        if send_at is None or send_at >= expires_at:
            push.delete()
        elif send_at > now:
            _same(push).update(due_at=send_at, expires_at=expires_at)
        elif not (devices.is_allowed(push.device.endpoint) and devices.is_signed_in(push.device)):
            push.device.delete()
        else:
            _same(push).update(
                due_at=now + CLAIM_MS, expires_at=expires_at, attempts=F("attempts") + 1
            )
            message = schemas.device_message(push.notification, club, now)
            attempts.append(Attempt(push, message, (expires_at - now) // 1000, category.is_urgent))
    return attempts


def _send_at(
    push: Push, category: Category, chosen: Choices, is_looking: bool, now: int
) -> int | None:
    """Return the earliest time at which a push may be sent, or None if it is not to be."""
    row, other = push.notification, push.notification.other
    is_moot = row.read or push.device.player.shut_out or (other and other.shut_out)
    if is_moot or push.attempts >= MAX_ATTEMPTS or not choices.wants_push(chosen, row.kind):
        return None
    if is_looking:
        return now + LOOK_AGAIN_MS if category.waits_for_absence else None
    return choices.quiet_until(chosen, row.kind, now) or now


@transaction.atomic
def report(push: Push, answer: Answer, now: int) -> None:
    """Store how an attempt went. Only a busy or silent push service is tried again."""
    if answer.status in GONE:
        Device.objects.filter(id=push.device_id).delete()
    elif answer.status is None or answer.status == 429 or answer.status >= 500:
        wait = max(answer.retry_after_ms, FIRST_WAIT_MS * 2**push.attempts)
        _same(push).update(due_at=now + wait)
    else:
        _same(push).delete()


def _same(push: Push) -> QuerySet[Push]:
    """Match a push, unless a newer notification has taken its place."""
    return Push.objects.filter(id=push.id, notification=push.notification_id)
