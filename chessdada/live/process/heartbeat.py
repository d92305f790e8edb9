"""The heartbeat, which renews a process's lease, aligns its clock and finds outages."""

import logging
import os
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from django.db import connection, transaction
from django.dispatch import Signal

from chessdada.live import queries
from chessdada.live.models import Lease, Outage, Pulse
from chessdada.live.process.clock import Clock

logger = logging.getLogger(__name__)

# Thousands of messages at once can hold up the event loop for over a second, which must not pass
# for an outage.
INTERVAL_MS = 500
OUTAGE_GAP_MS = 2000
LEASE_MS = 5000
PROBE_BYTES = 64 * 1024

# Sent once for the whole site, inside the beat that finds it, with `by` and `now` in milliseconds.
clock_set_back = Signal()


class Moment(NamedTuple):
    """A time, and the latest outage known by then."""

    now: int
    outage: int


@dataclass(frozen=True)
class Beat:
    """What a process learned from one heartbeat."""

    at: int
    lease: int
    leases: frozenset[int]
    newest_lease: int
    outage: int  # the id of the latest outage, or 0

    @property
    def leases_ended(self) -> int:
        """How many processes have ever stopped or died."""
        return self.newest_lease - len(self.leases)

    def has_lapsed(self, lease: int) -> bool:
        """Say whether a lease has ended. One that is newer than this beat has only just begun."""
        return lease <= self.newest_lease and lease not in self.leases


@transaction.atomic
def beat(clock: Clock, lease: int | None, probe: bool = False) -> Beat:
    """Renew `lease`, or take a new one if it has lapsed or there is none yet.

    A full database can still rewrite a row in place. So after any write has failed, a beat must
    `probe` that there is room, or time would run on while no move could be stored.
    """
    pulse, _ = Pulse.objects.select_for_update().get_or_create(pk=1)
    if probe:
        Pulse.objects.update(probe=os.urandom(PROBE_BYTES))  # Saving the pulse empties it again.
    now = clock.align()
    if lease is None and connection.vendor == "sqlite":
        Lease.objects.all().delete()  # One process serves a SQLite site, so the others are dead.
    if pulse.at is not None and (is_gap(pulse.at, now) or not Lease.objects.exists()):
        pulse.outages += 1
        outage = Outage.objects.create(id=pulse.outages, start=pulse.at, end=now)
        transaction.on_commit(partial(_log, outage))
        if now < pulse.at:
            clock_set_back.send(None, by=pulse.at - now, now=now)
        if lease is None:
            Lease.objects.all().delete()  # After a quick restart, the dead would look alive.
    Lease.objects.exclude(renewed_at__range=(now - LEASE_MS, now + LEASE_MS)).delete()
    if lease is None or not Lease.objects.filter(pk=lease).update(renewed_at=now):
        pulse.leases += 1
        lease = Lease.objects.create(id=pulse.leases, renewed_at=now).id
    pulse.at = now
    pulse.save()
    leases = frozenset(Lease.objects.values_list("id", flat=True))
    return Beat(now, lease, leases, pulse.leases, pulse.outages)


def _log(outage: Outage) -> None:
    seconds = (outage.end - outage.start) / 1000
    if seconds < 0:
        logger.info("The time was set back by %.1f s; no clock ran.", -seconds)
    else:
        logger.info("Back after %.1f s out of service; no clock ran.", seconds)


@transaction.atomic
def release(clock: Clock, lease: int) -> None:
    """Give up a lease. If it was the last, an outage starts at this moment."""
    pulse = Pulse.objects.select_for_update().get(pk=1)
    now = clock.align()
    if pulse.at is not None and not is_gap(pulse.at, now):
        pulse.at = now
        pulse.save()
    Lease.objects.filter(pk=lease).delete()


def is_gap(last_beat: int, now: int) -> bool:
    """Say whether the time since a beat is an outage. A clock that was set back counts too."""
    return abs(now - last_beat) > OUTAGE_GAP_MS


def no_outage_since(outage: int, clock: Clock) -> bool:
    """Say whether `outage` is still the latest, counting one that no beat has recorded yet."""
    ((outages, at),) = queries.pulse()
    return outages == outage and at is not None and not is_gap(at, clock.align())


def is_ahead(time: int) -> bool:
    """Return whether `time` is well after the latest beat, as one from before a step back is."""
    return any(at is not None and time > at + OUTAGE_GAP_MS for _, at in queries.pulse())


def outages_since(seen: int, clock: Clock) -> tuple[list[Outage], Outage | None]:
    """Return the outages after number `seen`, and any that is still going on and so not stored."""
    ((latest, beat_at),) = queries.pulse()
    recorded = outages_between(seen, latest) if latest > seen else []
    if beat_at is not None and is_gap(beat_at, now := clock.now()):
        return recorded, Outage(latest + 1, beat_at, now)
    return recorded, None


def outages_between(seen: int, latest: int) -> list[Outage]:
    return list(Outage.objects.filter(id__gt=seen, id__lte=latest).order_by("id"))
