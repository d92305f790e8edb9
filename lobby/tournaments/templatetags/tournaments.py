"""The template tags and filters of tournaments, also for the lobby and profiles."""

import math

from django import template
from django.db.models import Exists, OuterRef
from django.urls import reverse
from django.utils.functional import SimpleLazyObject
from django.utils.html import format_html

from chessdada.players.models import Player
from chessdada.web.viewer import Viewer
from chessdada.words import decimal_mark, ngettext
from lobby.tournaments import schemas, systems
from lobby.tournaments.models import Board, Entrant, Status, Tournament
from lobby.tournaments.pages import listing, sheets
from lobby.tournaments.rules import fractions
from lobby.tournaments.systems.base import System

register = template.Library()

ON_A_PROFILE = 10

register.filter("score_points", fractions.written)
register.filter("system_of", systems.of)


@register.filter
def part(system: System, name: str) -> list[str]:
    """Return the templates for a part of a page, of which `include` takes the first that exists."""
    folders = (f"{system.key}/", f"{system.way.key}/", "")
    return [f"tournaments/{folder}{name}.html" for folder in folders]


@register.simple_tag(takes_context=True)
def posts_to(context: template.Context, button: str, *parts: int, **fields: str) -> str:
    """Return the attributes with which a button sends the page's form to that button's URL."""
    url = reverse(f"tournament-{button}", args=[context["tournament"].id, *parts], query=fields)
    return format_html('form="do" formaction="{}"', url)


@register.filter
def in_points(value: float) -> str:
    points = fractions.written(value)
    # A fraction up to 1 counts as one thing, and one above that as several.
    return ngettext("%(points)s point", "%(points)s points", math.ceil(value), points=points)


@register.filter
def tiebreak_value(value: float) -> str:
    return f"{value:g}".replace(".", decimal_mark())


@register.filter
def result_sign(result: str) -> str:
    return sheets.RESULT_SIGNS.get(result, "")


@register.simple_tag(takes_context=True)
def countdown(context: template.Context, until: int) -> str:
    """Show the time left until a moment of the server's clock. A script keeps it running."""
    minutes, seconds = divmod((left := max(0, until - context["now"])) // 1000, 60)
    return format_html(
        '<span role="timer" data-left="{}">{}</span>', left, f"{minutes}:{seconds:02}"
    )


@register.inclusion_tag("tournaments/in_the_lobby.html", takes_context=True)
def current_tournaments(context: template.Context) -> dict[str, list[Tournament]]:
    return listing.in_the_lobby(context["request"])


@register.inclusion_tag("tournaments/beside_game.html", takes_context=True)
def beside_game(context: template.Context, board: Board) -> dict[str, object]:
    """Begin the tournament's part of a player's game page. A script fills it after the game."""
    tournament, user = board.tournament, context["user"]
    return {
        "tournament": tournament,
        "system": systems.of(tournament),
        "user": user,
        "game": board.game_id,
        "is_playing": board.is_in_progress,
        "entrant": SimpleLazyObject(tournament.entrants.filter(player=user).first),
    }


@register.inclusion_tag("tournaments/on_a_profile.html", takes_context=True)
def tournaments_of(context: template.Context, player: Player) -> dict[str, object]:
    theirs = Entrant.objects.filter(player=player).values("tournament")
    if not theirs.exists():  # This spares most profiles the longer query.
        return {}
    found = schemas.described().seen_by(context["viewer"]).filter(id__in=theirs)
    return {"tournaments": found.order_by("-created_at")[:ON_A_PROFILE], "player": player}


@register.inclusion_tag("tournaments/unrated_results.html")
def unrated_results(viewer: Viewer) -> dict[str, object]:
    """Name an organiser's tournaments that have typed results which are yet to be rated."""
    running = Tournament.objects.organised_by(viewer).filter(status=Status.RUNNING)
    typed = Board.objects.unrated().filter(tournament=OuterRef("id"))
    return {"waiting": running.filter(Exists(typed))}
