"""Asks a host who is away to come back, so that their game does not start without them."""

from collections.abc import Collection

from django.db import transaction

from chessdada.live.feed.changes import publish
from chessdada.notifications import telling
from chessdada.notifications.telling import Event
from chessdada.players.models import Player
from chessdada.words import gettext
from lobby.models import Presence, Table
from lobby.models.seats import Tables
from lobby.topics import SEAT

ANSWER_WITHIN_MS = 2 * 60 * 1000  # A public table or a place in the queue then closes.


_ASKED = Table.objects.filter(asked_at__isnull=False)


@transaction.atomic
def ask(ids: Collection[str], now: int) -> None:
    """Tell the hosts of these tables that an opponent is ready, unless they have been asked."""
    unasked = Table.objects.live().filter(id__in=ids, game=None, asked_at=None)
    hosts = Player.objects.lock(*unasked.values_list("host", flat=True))
    for table in unasked.filter(host__in=hosts).select_related("room"):
        Table.objects.filter(id=table.id).update(asked_at=now)
        text = gettext(
            "An opponent is ready for your game of %(time_control)s. Come back to start it.",
            time_control=table.time_control,
        )
        _tell(table, "opponent_ready", text)


@transaction.atomic
def note_opponents_asked(places: dict[str, bool]) -> None:
    """Store, by the id of a place in the queue, whether an opponent is being called back for it."""
    found = Table.objects.filter(id__in=places)
    hosts = Player.objects.lock(*found.values_list("host", flat=True))
    for id, is_asked in places.items():
        found.filter(id=id).update(opponent_is_asked=is_asked)
    publish(*map(SEAT, hosts))


def any_answered() -> bool:
    return _ASKED.exists() and _answered().exists()  # The first query is far cheaper to build.


def _answered() -> Tables:
    """Return the tables whose hosts were asked, and have come back."""
    attentive = Presence.objects.attentive().values("player")
    return _ASKED.filter(host__in=attentive)


@transaction.atomic
def forget_answered() -> None:
    hosts = Player.objects.lock(*_answered().values_list("host", flat=True))
    for table in _answered().filter(host__in=hosts):
        Table.objects.filter(id=table.id).update(asked_at=None)
        telling.withdraw(_about(table), table.host_id)
    publish(*map(SEAT, hosts))


def tell_missed(table: Table) -> None:
    text = gettext(
        "You were away when an opponent came, so your wait for %(time_control)s has ended.",
        time_control=table.time_control,
    )
    _tell(table, "wait_ended", text)


def _tell(table: Table, kind: str, text: str) -> None:
    page = table.room if table.queued_at is not None or kind == "wait_ended" else table
    telling.notify(table.host_id, Event(kind, text, page.get_absolute_url(), _about(table)))
    publish(SEAT(table.host_id))


def _about(table: Table) -> str:
    return f"waiting:{table.host_id}"
