"""Provides the template tags and filters for rating arithmetic, charts and notices."""

from typing import cast

from django import template
from django.utils.html import format_html

from chessdada.players.models import Player
from ratings import chart, elo
from ratings.models import Entry, Kind, Notice

MAX_NOTICES_SHOWN = 3

register = template.Library()


@register.filter
def signed(points: float, places: int = 0) -> str:
    """Format a number with a plus or a true minus sign. One that rounds to zero has neither."""
    if round(points, places) == 0:
        return "0"
    return f"{points:+.{places}f}".replace("-", "−")


@register.filter
def percent(share: float) -> str:
    return f"{share:.0%}"


@register.filter
def score(value: float) -> str:
    """Format a game's score as 1, ½ or 0."""
    return "½" if value == 0.5 else f"{value:g}"


@register.filter
def result(code: str) -> str:
    """Format a game's result as it is printed, with a true dash and with ½."""
    return code.replace("1/2", "½").replace("-", "–")


@register.filter
def points(change: int) -> str:
    """Render a rating change with its sign, coloured as a gain or a loss."""
    css_class = "gain" if change > 0 else "loss" if change < 0 else ""
    return format_html('<span class="{}">{}</span>', css_class, signed(change))


@register.inclusion_tag("ratings/arithmetic.html")
def arithmetic(entry: Entry) -> dict[str, object]:
    """Render how a game's entry was calculated."""
    rating, opponent, k, score = cast(
        tuple[int, int, int, float], (entry.rating, entry.opponent_rating, entry.k, entry.score)
    )
    return {
        "entry": entry,
        "scale": elo.SCALE,
        "exact": k * (score - elo.expected(rating, opponent)),
        "due": elo.change(rating, opponent, k, score),
    }


@register.inclusion_tag("ratings/chart.html")
def rating_chart(player: Player) -> dict[str, object]:
    """Render a player's rating chart."""
    return {"chart": chart.chart_of(player), "most": chart.MAX_POINTS}


@register.inclusion_tag("ratings/notices.html", takes_context=True)
def correction_notices(context: template.Context) -> dict[str, object]:
    """Render the latest notices that the player has not acknowledged, and count the rest."""
    player = context["user"]
    unread = Notice.objects.filter(player=player)
    described = unread.select_related("entry__opponent", "entry__game").defer("entry__game__final")
    shown = list(described.order_by("-entry")[:MAX_NOTICES_SHOWN])
    return {
        "entries": [notice.entry for notice in shown],
        "more": unread.count() - MAX_NOTICES_SHOWN if len(shown) == MAX_NOTICES_SHOWN else 0,
        "are_games": bool(shown) and not unread.exclude(entry__kind=Kind.GAME).exists(),
        "player": player,
        "back": context["request"].get_full_path(),
    }
