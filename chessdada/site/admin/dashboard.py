"""The admin's first page: activity, the spread over the bands, movers, and the last audit."""

import threading
from collections import Counter
from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.db.models import Count, Q, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from chessdada.players import bands
from chessdada.players.models import Player
from chessdada.web.addresses import next_page
from chessdada.web.days import site_date, start_of
from chessdada.words import gettext
from games.models import Game, GameKind
from lobby.models import Presence, Report
from ratings import audit
from ratings.models import BY_PLAYER, Audit, Entry, Kind
from ratings.rankings.days_of_play import dated_from

ACTIVITY_DAYS = 10
MOVER_DAYS = 7
MOVERS = 5

_auditing = threading.Lock()


def figures() -> dict[str, Any]:
    """Return everything that the dashboard shows, as its template's context."""
    days, bands = _games_by_day(), _bands()
    return {
        "online": Presence.objects.connected().people(),
        "reports": Report.objects.filter(closed=False).count(),
        "live": Game.objects.live().count(),
        **Player.objects.filter(is_active=True).aggregate(
            members=Count("id", filter=Q(guest=False, shut_out=False)),
            guests=Count("id", filter=Q(guest=True)),
        ),
        "days": days,
        "busiest_day": max(1, *(games for _, games in days)),
        "bands": bands,
        "fullest_band": max(1, *(players for _, players in bands)),
        "movers": _movers(),
        "mover_days": MOVER_DAYS,
        "audit": Audit.objects.last(),
    }


@require_POST
def run_audit(request: HttpRequest) -> HttpResponse:
    """Audit the ratings, unless this process is doing so already, and report the result."""
    back = next_page(request) if "next" in request.POST else "admin:index"
    if not _auditing.acquire(blocking=False):
        messages.info(
            request, gettext("An audit is running. Reload this page shortly for its result.")
        )
        return redirect(back)
    try:
        found = audit.run()
    finally:
        _auditing.release()
    messages.add_message(request, messages.ERROR if found.faults else messages.SUCCESS, str(found))
    return redirect(back)


def _games_by_day() -> list[tuple[object, int]]:
    days = [site_date() - timedelta(days=ago) for ago in range(ACTIVITY_DAYS)]
    played_here = Game.objects.exclude(kind=GameKind.RECORDED)
    recorded = dict(
        Game.objects.filter(played_on__in=days).values_list("played_on").annotate(Count("id"))
    )
    counts = {
        day: played_here.filter(
            started_at__gte=start_of(day), started_at__lt=start_of(day + timedelta(days=1))
        ).count()
        + recorded.get(day, 0)
        for day in days
    }
    return list(counts.items())


def _bands() -> list[tuple[bands.Band, int]]:
    """Count the players in each band, highest first.

    Those who have yet to play are left out, since they all have the starting rating.
    """
    rated = Player.objects.filter(is_active=True).exclude(
        wins=0, losses=0, draws=0, earlier_games=0, rating=bands.START
    )
    players: Counter[bands.Band] = Counter()
    for rating, count in rated.values_list("rating").annotate(count=Count("id")):
        players[bands.band_of(rating)] += count
    return [(band, players[band]) for band in reversed(bands.BANDS)]


def _movers() -> list[tuple[Player, int]]:
    """Return the players who gained and lost the most lately, each with their net change.

    A game counts on its day of play, so an old season that was imported this week is left out.
    """
    first_day = site_date() - timedelta(days=MOVER_DAYS - 1)
    recent = Entry.objects.filter(dated_from(first_day))
    sums = recent.exclude(kind=Kind.OPENING).values_list(BY_PLAYER).annotate(Sum("change"))
    moved = sorted(sums, key=lambda row: (-row[1], row[0]))
    ends = [row for row in moved[:MOVERS] if row[1] > 0]
    ends += [row for row in moved[-MOVERS:] if row[1] < 0]
    players = Player.objects.in_bulk([player for player, _ in ends])
    return [(players[player], change) for player, change in ends]
