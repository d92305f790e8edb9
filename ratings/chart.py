"""Gathers the data for a player's rating chart."""

from django.utils import timezone

from chessdada.players import bands
from chessdada.players.models import Player
from ratings.models import Kind

MAX_POINTS = 1000


def chart_of(player: Player) -> dict[str, object] | None:
    """Return the chart's data, or None if the player has no entries.

    It has a point for each of the latest entries. A point for the rating before them comes first,
    unless they begin with an opening rating.
    """
    fields = ("at", "kind", "games", "before", "after")
    entries = list(player.entries.order_by("-id").values_list(*fields)[:MAX_POINTS])[::-1]
    if not entries:
        return None
    zone = timezone.get_default_timezone()
    points = [
        (at.astimezone(zone).date().isoformat(), after, kind, bands.is_provisional(games))
        for at, kind, games, _, after in entries
    ]
    _, kind, games, before, _ = entries[0]
    if kind != Kind.OPENING:
        earlier = games - (kind == Kind.GAME) + (kind == Kind.VOID)
        points.insert(0, (points[0][0], before, "start", bands.is_provisional(earlier)))
    return {
        "points": points,
        "bands": [(band.name, band.lowest) for band in bands.BANDS],
        "cut": len(entries) == MAX_POINTS,
    }
