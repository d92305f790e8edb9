"""The verbs that tell a player of something, and that take it back. Each joins its caller's
transaction, so a player is told of exactly what was stored."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import Q

from chessdada.emails import outbox, subscriptions
from chessdada.live.feed.changes import TopicKind, publish
from chessdada.notifications import choices
from chessdada.notifications.kinds import CATEGORY_OF
from chessdada.notifications.models import Choices, Device, Notification
from chessdada.notifications.push import queue
from chessdada.words import in_english, to_json

# A player's notifications. The key is their id, then a slash, and then the id of any new one.
NOTIFICATIONS = TopicKind("notifications")
# These kinds stay in a banner on every page until they are read.
ON_EVERY_PAGE = ("correction", "result")


@dataclass(frozen=True)
class Event:
    """Something to tell a player."""

    kind: str  # what programs know it by, such as "invitation"
    # One or two sentences from `gettext`. Give a placeholder the value `OTHER` for the other
    # player's name, or `TIME_LEFT` for how long it is until the deadline when the text is read.
    text: str
    url: str  # the path of the page where they can act on it
    about: str = ""  # such as `game:ID`. It replaces older news of that, and of `game:ID:PART`.
    other_id: int | None = None
    deadline: int | None = None  # by the site's clock
    interrupts: bool = False  # Open pages show it at once, and not only on the bell.
    email_subject: str = ""  # With one, it is emailed too. No player's text may be in it.
    email_only_if_away: bool = False


def notify(player: int, event: Event) -> None:
    notify_each([(player, event)])


@transaction.atomic(savepoint=False)
def notify_each(events: Iterable[tuple[int, Event]]) -> None:
    """Do what `notify` does for many players, in few queries."""
    rows = [
        Notification(player_id=player, **vars(event) | _stored(event.text))
        for player, event in events
    ]
    for about in {row.about for row in rows} - {""}:
        withdraw(about, *(row.player_id for row in rows if row.about == about))
    _choose_emails(rows)
    stored = Notification.objects.bulk_create(rows)
    queue.add(stored)
    publish(*(NOTIFICATIONS(f"{row.player_id}/{row.id}") for row in stored))


def _stored(text: str) -> dict[str, Any]:
    return {"text": in_english(text), "phrase": to_json(text)}


def _choose_emails(rows: list[Notification]) -> None:
    """Leave a subject on just those notifications that their players want by email."""
    chosen = choices.of(subscriptions.turned_on({row.player_id for row in rows}))
    for row in rows:
        theirs, category = chosen.get(row.player_id), CATEGORY_OF.get(row.kind)
        if theirs is None or (category and not choices.wants_email(theirs, category)):
            row.email_subject = ""
        else:
            row.email_subject = in_english(
                (category and category.email_subject) or row.email_subject
            )


def withdraw(about: str, *players: int) -> None:
    """Take back what these players were told about something, with any email that is unsent."""
    outbox.withdraw(about)
    it_or_a_part = Q(about=about) | Q(about__startswith=f"{about}:")
    if Notification.objects.filter(it_or_a_part, player__in=players).delete()[0]:
        publish(*(NOTIFICATIONS(f"{player}/") for player in players))


def close(about: str, player: int, text: str) -> None:
    """Reword something that needs no more of a player, mark it as read, and send no email of it."""
    outbox.withdraw(about)
    told = Notification.objects.filter(about=about, player=player)
    if told.update(**_stored(text), read=True, email_subject=""):
        publish(NOTIFICATIONS(f"{player}/"))


@transaction.atomic
def mark_read(player: int, which: Q) -> None:
    if Notification.objects.filter(which, player=player, read=False).update(read=True):
        publish(NOTIFICATIONS(f"{player}/"))


def erase(player: int, names: Iterable[str]) -> None:
    """Delete a player's notifications, devices and choices, and whatever else has their names."""
    for model in (Device, Choices):
        model.objects.filter(player=player).delete()
    theirs = Q(player=player)
    for name in filter(None, names):
        theirs |= Q(text__iregex=rf"(^|\W){re.escape(name)}(\W|$)")
    Notification.objects.filter(theirs).delete()
