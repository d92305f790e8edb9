"""The template tags and filters of tournaments, also for the lobby and profiles."""

from django import template
from django.utils.html import format_html

from chessdada.db import sql
from chessdada.players.models import Player
from lobby.tournaments import schemas
from lobby.tournaments.models import Tournament
from lobby.tournaments.pages import labels, listing

register = template.Library()

ON_A_PROFILE = 10


@register.filter
def score_points(value: float) -> str:
    return labels.points(value)


@register.filter
def in_points(value: float) -> str:
    return f"{labels.points(value)} {'point' if 0 < value <= 1 else 'points'}"


@register.filter
def result_sign(result: str) -> str:
    return labels.RESULT_SIGNS.get(result, "")


@register.filter
def figure(value: float) -> str:
    return f"{value:g}"


@register.simple_tag(takes_context=True)
def countdown(context: template.Context, until: int) -> str:
    """Show the time left until a moment of the server's clock. A script keeps it running."""
    minutes, seconds = divmod((left := max(0, until - context["now"])) // 1000, 60)
    return format_html(
        '<span role="timer" data-left="{}">{}</span>', left, f"{minutes}:{seconds:02}"
    )


@register.inclusion_tag("tournaments/in_the_lobby.html", takes_context=True)
def current_tournaments(context: template.Context) -> dict[str, object]:
    return {"tournaments": listing.in_the_lobby(context["viewer"])}


@register.inclusion_tag("tournaments/on_a_profile.html", takes_context=True)
def tournaments_of(context: template.Context, player: Player) -> dict[str, object]:
    if not sql.exists("FROM tournaments_entrant WHERE player_id = %s", player.id):
        return {}
    theirs = Tournament.objects.filter(entrants__player=player).values("id")
    found = schemas.described().seen_by(context["viewer"]).filter(id__in=theirs)
    return {"tournaments": found.order_by("-created_at")[:ON_A_PROFILE], "player": player}
