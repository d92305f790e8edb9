"""Corrects the lobby's stored times after the system's time is set back, so waits end as usual."""

from django.db.models import F

from chessdada.live.feed.changes import publish
from chessdada.live.process.heartbeat import OUTAGE_GAP_MS
from chessdada.players.topics import SETTINGS
from lobby.chat.broadcaster import RECENT_MS
from lobby.models import Abort, Decline, Line, Presence, Table
from lobby.tables.seating import INVITATION_WAIT_MS


def shift_times(by: int, now: int, **_: object) -> None:
    """Move the stored times back with the clock. This receives `clock_set_back`."""
    Presence.objects.exclude(closed_at=None).update(closed_at=F("closed_at") - by)
    Table.objects.live().filter(game=None).update(
        **{time: F(time) - by for time in ("lapses_at", "queued_at", "asked_at", "alert_at")}
    )
    Decline.objects.update(at=F("at") - by)
    Abort.objects.update(at=F("at") - by)
    Line.objects.filter(changed_at__gt=now - RECENT_MS).update(
        said_at=F("said_at") - by, changed_at=F("changed_at") - by
    )
    publish(SETTINGS())  # This has every list read again.


def cap_times(now: int) -> None:
    """Bring back the times that a process stored before it had learned of the clock's change."""
    future = now + OUTAGE_GAP_MS
    if Presence.objects.filter(closed_at__gt=future).update(closed_at=now):
        publish(SETTINGS())
    Decline.objects.filter(at__gt=future).update(at=now)
    waiting = Table.objects.live().filter(game=None)
    waiting.filter(queued_at__gt=future).update(queued_at=now)
    waiting.filter(lapses_at__gt=future + INVITATION_WAIT_MS).update(
        lapses_at=now + INVITATION_WAIT_MS
    )
