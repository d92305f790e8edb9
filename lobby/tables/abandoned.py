"""Closes the tables that have waited too long, or whose hosts may no longer play."""

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from chessdada.live.process import heartbeat
from chessdada.players.models import Club, Player
from lobby.models import Presence, Table
from lobby.models.seats import Tables
from lobby.tables import writing

# How long a table waits for a host who has no connection. A private one's host may well be in
# another app, sending the link.
PUBLIC_WAIT_MS = 30 * 1000
PRIVATE_WAIT_MS = 30 * 60 * 1000
QUEUE_WAIT_MS = 5 * 1000


def any_at(now: int) -> bool:
    # The first query is far cheaper to build, and on an idle site it is the only one.
    may_be = Table.objects.filter(Q(days=None) | Q(lapses_at__lte=now), game=None)
    return may_be.exists() and _abandoned(now).exists()


@transaction.atomic
def close(now: int) -> list[int]:
    """Close the abandoned tables, and return their hosts."""
    if heartbeat.is_ahead(now):
        return []  # The stored times have been moved back since `now` was read.
    hosts = Player.objects.lock(*_abandoned(now).values_list("host", flat=True))
    for id, host in _abandoned(now).values_list("id", "host"):
        if host in hosts:
            writing.remove_table(id)
    return list(hosts)


def _abandoned(now: int) -> QuerySet[Table]:
    def host_gone_for(wait: int, **which: bool) -> Q:
        seen = Presence.objects.since(now - wait).filter(player=OuterRef("host"))
        return Q(~Exists(seen), **which)

    is_hostless = (
        Tables.holder_gone()
        | Q(host__is_active=False)
        | Q(host__shut_out=True)
        | Q(Exists(Club.objects.filter(Q(guests=False) | Q(members_only=True))), host__guest=True)
        | host_gone_for(QUEUE_WAIT_MS, queued_at__isnull=False)
        | host_gone_for(PUBLIC_WAIT_MS, private=False)
        | host_gone_for(PRIVATE_WAIT_MS, private=True, lapses_at__isnull=True)
    )
    return Table.objects.filter(Q(lapses_at__lte=now) | Q(is_hostless, days=None), game=None)
