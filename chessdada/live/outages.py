"""Reads the outages that a game has yet to take account of, with any that is still going on."""

from typing import NamedTuple

from django.db.models import QuerySet

from chessdada.live import heartbeat
from chessdada.live.clock import Clock
from chessdada.live.models import Outage, Pulse
from chessdada.wire.prepared import Prepared


class Outages(NamedTuple):
    recorded: list[Outage]
    ongoing: Outage | None  # No heartbeat has stored it yet. So far it has lasted until `now`.
    now: int


def since(seen: int, clock: Clock) -> Outages:
    """Return the outages after number `seen`."""
    ((latest, beat_at),) = _pulse()
    now = clock.now()
    recorded = heartbeat.outages_between(seen, latest) if latest > seen else []
    if beat_at is not None and heartbeat.is_gap(beat_at, now):
        return Outages(recorded, Outage(latest + 1, beat_at, now), now)
    return Outages(recorded, None, now)


@Prepared
def _pulse() -> QuerySet[Pulse, tuple[int, int | None]]:
    return Pulse.objects.values_list("outages", "at")
