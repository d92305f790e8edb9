"""Closes the tables that have waited too long, or whose hosts may no longer play."""

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from chessdada.live.process import heartbeat
from chessdada.players.models import Club, Player
from lobby.models import Presence, Table
from lobby.models.seats import Tables
from lobby.tables import calling_back, writing

# How long a table waits for a host who has no connection. A private one's host may well be in
# another app, sending the link.
PUBLIC_WAIT_MS = 30 * 1000
PRIVATE_WAIT_MS = 30 * 60 * 1000
QUEUE_WAIT_MS = 5 * 1000
# For a public table or a place that is kept while its host is away, without a push and with one.
KEPT_WAIT_MS, PUSHED_WAIT_MS = 60 * 1000, 15 * 60 * 1000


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
    for table in _abandoned(now).select_related("room"):
        if table.host_id in hosts:
            writing.remove_table(table.id)
            if table.asked_at is not None:
                calling_back.tell_missed(table)
    return list(hosts)


def _abandoned(now: int) -> QuerySet[Table]:
    def host_gone_for(wait: int, **which: bool) -> Q:
        seen = Presence.objects.since(now - wait).filter(player=OuterRef("host"))
        return Q(~Exists(seen), **which)

    attentive = Presence.objects.attentive().filter(player=OuterRef("host"))
    is_hostless = (
        Tables.holder_gone()
        | Q(host__is_active=False)
        | Q(host__shut_out=True)
        | Q(Exists(Club.objects.filter(Q(guests=False) | Q(members_only=True))), host__guest=True)
        | host_gone_for(QUEUE_WAIT_MS, queued_at__isnull=False, kept_while_away=False)
        | host_gone_for(PUBLIC_WAIT_MS, private=False, kept_while_away=False)
        | (host_gone_for(KEPT_WAIT_MS, private=False) & ~Tables.host_has_a_device())
        | host_gone_for(PUSHED_WAIT_MS, private=False)
        | Q(~Exists(attentive), asked_at__lte=now - calling_back.ANSWER_WITHIN_MS, private=False)
        | host_gone_for(PRIVATE_WAIT_MS, private=True, lapses_at__isnull=True)
    )
    return Table.objects.filter(Q(lapses_at__lte=now) | Q(is_hostless, days=None), game=None)
