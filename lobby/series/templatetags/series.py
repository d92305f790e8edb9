"""The template tags and filters of series, also for the pages of tournaments."""

from django import template

from lobby.series.models import Series, SeriesQuery
from lobby.tournaments.models import Tournament
from lobby.tournaments.systems import SYSTEMS

register = template.Library()

WITH_THE_TOURNAMENTS = 5


@register.filter
def have_unlike_scores(tournaments: list[Tournament]) -> bool:
    return len({SYSTEMS[each.system].points_for_a_win for each in tournaments}) > 1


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
