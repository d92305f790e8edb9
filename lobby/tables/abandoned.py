"""Closes the tables that have waited too long, or whose hosts may no longer play."""

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from chessdada.db.prepared import Prepared
from chessdada.live import heartbeat
from chessdada.players.models import Club, Player
from lobby.models import Presence, Table
from lobby.models.seats import Tables
from lobby.tables import seating

# How long a table waits for a host who has no connection. A private one's host may well be in
# another app, sending the link.
PUBLIC_WAIT_MS = 30 * 1000
PRIVATE_WAIT_MS = 30 * 60 * 1000
QUEUE_WAIT_MS = 5 * 1000


def any_at(now: int) -> bool:
    return bool(_abandoned(*_limits(now)))


def _limits(now: int) -> tuple[int, int, int, int]:
    return now, now - QUEUE_WAIT_MS, now - PUBLIC_WAIT_MS, now - PRIVATE_WAIT_MS


@Prepared
def _abandoned(now: int, queue: int, public: int, private: int) -> QuerySet[Table]:
    """The last three are the times since which each kind's host must have been connected."""

    def host_gone(since: int, **which: bool) -> Q:
        return Q(~Exists(Presence.objects.since(since).filter(player=OuterRef("host"))), **which)

    return Table.objects.filter(
        Q(lapses_at__lte=now)
        | Tables.let_go()
        | Q(host__is_active=False)
        | Q(Exists(Club.objects.filter(guests=False)), host__guest=True)
        | host_gone(queue, queued_at__isnull=False)
        | host_gone(public, private=False)
        | host_gone(private, private=True, lapses_at__isnull=True),
        game=None,
    )


@transaction.atomic
def close(now: int) -> list[int]:
    """Close the abandoned tables, and return their hosts."""
    if heartbeat.is_ahead(now):
        return []  # The stored times have been moved back since `now` was read.
    hosts = list(Player.objects.lock(*(table.host_id for table in _abandoned(*_limits(now)))))
    for table in _abandoned(*_limits(now)):
        if table.host_id in hosts:
            seating.remove_table(table.id)
    return hosts
