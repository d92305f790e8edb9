"""Does the regular chores, such as removing idle guests and whatever has expired."""

import logging
from datetime import UTC, datetime, timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from chessdada.club import suspension
from chessdada.club.erasing import scrubbing
from chessdada.emails import outbox
from chessdada.live.process.serving import Process, Service
from chessdada.live.rate_limiters import HOUR_MS
from chessdada.notifications.models import Notification
from chessdada.players.models import Player
from games.models import Game
from lobby.models import Line, Presence, Report
from lobby.tournaments.models import Entrant
from ratings.models import Entry

logger = logging.getLogger(__name__)

IDLE = timedelta(days=30)
MINUTE_MS = 60_000
ROWS_AT_ONCE = 100  # Moves wait while a batch is deleted.


class Housekeeper(Service):
    def __init__(self, process: Process) -> None:
        super().__init__(process)
        self._swept_at = self._scrubbed_at = 0

    async def every_second(self) -> None:
        database, now = self.process.database, self.process.clock.now()
        if abs(now - self._scrubbed_at) >= MINUTE_MS:
            self._scrubbed_at = now
            await database.read_long(scrubbing.scrub)
            present = datetime.fromtimestamp(now / 1000, UTC)
            await database.write(suspension.lift_those_that_are_over, present)
        if abs(now - self._swept_at) < HOUR_MS:
            return
        while guests := await database.read(lambda: _some(_idle_guests())):
            logger.info("Removed idle guests: %d.", await database.write(_remove_guests, guests))
        for expired in _expired(now):
            while ids := await database.read(_some, expired):
                await database.write(expired.filter(pk__in=ids).delete)
        self._swept_at = now


def _idle_guests() -> QuerySet[Player]:
    """Return the guests to remove. One with a ledger entry stays, since none is ever deleted."""
    guest = OuterRef("id")
    return Player.objects.filter(
        ~Exists(Game.objects.filter(white=guest)),
        ~Exists(Game.objects.filter(black=guest)),
        ~Exists(Entry.objects.filter(player=guest)),
        ~Exists(Entrant.objects.filter(player=guest)),
        ~Exists(Line.objects.filter(player=guest)),
        ~Exists(Report.objects.filter(player=guest, closed=False)),
        ~Exists(Presence.objects.filter(player=guest)),
        guest=True,
        seen_at__lt=timezone.now() - IDLE,
    )


def _expired(now: int) -> list[QuerySet[Any]]:
    return [
        Session.objects.filter(expire_date__lt=timezone.now()),
        outbox.old(now),
        Notification.objects.filter(read=True, at__lt=timezone.now() - IDLE),
    ]


def _some(rows: QuerySet[Any]) -> list[Any]:
    return list(rows.values_list("pk", flat=True)[:ROWS_AT_ONCE])


@transaction.atomic
def _remove_guests(ids: list[int]) -> int:
    _, removed = _idle_guests().filter(id__in=Player.objects.lock(*ids)).delete()
    return removed.get(Player._meta.label, 0)
