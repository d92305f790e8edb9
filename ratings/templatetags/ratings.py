"""Shows ratings in pages: their arithmetic as people write it, charts and notices."""

from typing import cast

from django import template
from django.utils.html import format_html

from chessdada.players.models import Player
from ratings import chart, elo
from ratings.models import Entry, Notice

NOTICES_SHOWN = 3

register = template.Library()


@register.filter
def signed(points: float, places: int = 0) -> str:
    if round(points, places) == 0:
        return "0"
    return f"{points:+.{places}f}".replace("-", "−")


@register.filter
def percent(share: float) -> str:
    return f"{share:.0%}"


@register.filter
def score(value: float) -> str:
    return "½" if value == 0.5 else f"{value:g}"


@register.filter
def points(change: int) -> str:
    look = "gain" if change > 0 else "loss" if change < 0 else ""
    return format_html('<span class="{}">{}</span>', look, signed(change))


@register.inclusion_tag("ratings/arithmetic.html")
def arithmetic(entry: Entry) -> dict[str, object]:
    """How a game's entry was worked out."""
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
    return {"chart": chart.chart_of(player), "most": chart.MAX_POINTS}


@register.inclusion_tag("ratings/notices.html", takes_context=True)
def correction_notices(context: template.Context) -> dict[str, object]:
    player = context["user"]
    unread = Notice.objects.filter(player=player)
    shown = list(unread.select_related("entry__opponent").order_by("-entry")[:NOTICES_SHOWN])
    return {
        "entries": [notice.entry for notice in shown],
        "more": unread.count() - NOTICES_SHOWN if len(shown) == NOTICES_SHOWN else 0,
        "player": player,
        "back": context["request"].get_full_path(),
    }
