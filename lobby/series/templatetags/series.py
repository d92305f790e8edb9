"""The template tags and filters of series, also for the pages of tournaments."""

from django import template

from lobby.series.models import Series, SeriesQuery
from lobby.tournaments.rules.fractions import in_decimals

register = template.Library()

WITH_THE_TOURNAMENTS = 5


@register.filter
def series_points(points: float) -> str:
    """Write a half as chess players do, and any other fraction to two decimal places."""
    text = in_decimals(points)
    return "½" if text == "0.5" else text.replace(".5", "½") if text.endswith(".5") else text


@register.simple_tag(takes_context=True)
def series_of(context: template.Context, tournament: str) -> SeriesQuery:
    """Return the series in which the tournament with this id counts."""
    return Series.objects.seen_by(context["viewer"]).including(tournament)


@register.inclusion_tag("series/latest.html", takes_context=True)
def latest_series(context: template.Context) -> dict[str, object]:
    viewer = context["viewer"]
    found = list(Series.objects.seen_by(viewer).newest_first()[: WITH_THE_TOURNAMENTS + 1])
    has_more = len(found) > WITH_THE_TOURNAMENTS
    return {"listed": found[:WITH_THE_TOURNAMENTS], "has_more": has_more, "viewer": viewer}
