"""Finds who has gained the most rating by playing in the last week."""

from datetime import timedelta

from django.core.cache import cache
from django.db.models import Count, Q, Sum
from django.utils import timezone

from chessdada.players.models import Player
from chessdada.players.schemas import UNSHOWN
from chessdada.web.days import site_date
from ratings.models import BY_PLAYER, Entry, Kind

SHOWN = 5
WEEK = timedelta(days=7)
# The sum over a week with more entries than this is kept for a while.
MANY_ENTRIES, KEPT_SECONDS = 500, 300

# These are built once, since building a query takes longer than running it.
_ACTIVE = Player.objects.filter(is_active=True).defer(*UNSHOWN)
# If the filter named the kind, SQLite would go by that index and read every game's entries.
_SUMS = (
    Entry.objects.filter(game__voided=False, player__guest=False)
    .values_list(BY_PLAYER)
    .annotate(gain=Sum("change", filter=Q(kind=Kind.GAME), default=0), count=Count("id"))
)


def of_the_week() -> list[tuple[Player, int]]:
    """Return the registered players who gained the most, with their gains, best first."""
    gains: dict[int, int] = cache.get("climbers") or _gains()
    players = {player.id: player for player in _ACTIVE.filter(id__in=gains)}
    return [(players[id], gain) for id, gain in gains.items() if id in players][:SHOWN]


def _gains() -> dict[int, int]:
    """Sum the week's games. An old season that was imported this week is left out."""
    since = timezone.now() - WEEK
    played_since = Q(game__played_on=None) | Q(game__played_on__gte=site_date(since))
    sums = sorted(_SUMS.filter(played_since, at__gte=since), key=lambda row: (-row[1], row[0]))
    gains = {player: gain for player, gain, _ in sums[: 2 * SHOWN] if gain > 0}
    if sum(count for *_, count in sums) > MANY_ENTRIES:
        cache.set("climbers", gains, KEPT_SECONDS)
    return gains
