"""The admin's pages about engine use: the ranking, the dashboard's panel, and one game's moves."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_POST

from chessdada.fair_play import boosting_cases, measures, reviews, scoresheet
from chessdada.fair_play.measures import Level
from chessdada.fair_play.models import Assessment, Cause, Review, WaitingGame
from chessdada.players import accounts
from chessdada.players.models import Player
from chessdada.web.admin import render_admin
from chessdada.words import gettext, ngettext

ROWS_PER_PAGE = 50

# A bot is allowed its engine.
_OF_PEOPLE = Assessment.objects.filter(player__bot=False)


def engine_state() -> dict[str, Any]:
    """Return the context with which `queue.html` says why the engine is not working, if so."""
    failed = WaitingGame.objects.filter(failures__gt=0).order_by("failures", "id").first()
    return {
        "no_engine": "" if reviews.find_engine() else reviews.why_there_is_no_engine(),
        "failure": failed and failed.last_failure,
    }


def queue_state() -> dict[str, Any]:
    """Return the context with which `queue.html` also says what the engine has yet to do."""
    by_cause = WaitingGame.objects.values_list("cause").annotate(Count("id")).order_by("cause")
    return engine_state() | {"waiting": [(Cause(cause).label, count) for cause, count in by_cause]}


def ranking(request: HttpRequest) -> HttpResponse:
    """List everyone who has a reviewed game, the most unusual first."""
    order = (F("cautious_score").desc(nulls_last=True), "-moves", "player")
    ranked = _OF_PEOPLE.select_related("player").order_by(*order)
    page = Paginator(ranked, ROWS_PER_PAGE).get_page(request.GET.get("page"))
    context = queue_state() | {"page": page, "measures": measures}
    return render_admin(request, "admin/fair_play/ranking.html", gettext("Engine use"), **context)


def panel(request: HttpRequest) -> str:
    if not request.user.has_perm("ratings.view_entry"):
        return ""
    open_accounts = _OF_PEOPLE.filter(player__is_active=True)
    levels = dict(open_accounts.values_list("level").annotate(Count("player")))
    context = {
        "very_unusual": levels.get(Level.VERY_UNUSUAL, 0),
        "unusual": levels.get(Level.UNUSUAL, 0),
        "findings": boosting_cases.count(),
    }
    return render_to_string("admin/fair_play/panel.html", context | engine_state())


@require_POST
def ask(request: HttpRequest, id: int) -> HttpResponse:
    """Queue the latest of a player's games that have no review yet."""
    accounts.check_not_erased(player := get_object_or_404(Player, id=id))
    if count := reviews.enqueue(reviews.next_to_ask_for(player), Cause.ASKED):
        messages.success(
            request,
            ngettext(
                "%(count)s game of %(player)s will be reviewed.",
                "%(count)s games of %(player)s will be reviewed.",
                count,
                player=player,
            ),
        )
    else:
        messages.info(
            request, gettext("%(player)s has no other game with moves to review.", player=player)
        )
    return _to_the_players_page(id)


def _to_the_players_page(id: int) -> HttpResponse:
    return redirect(reverse("admin:players_player_change", args=[id]) + "#engine-use")


def one_game(request: HttpRequest, id: int, game: str) -> HttpResponse:
    """Show a player's judged moves in one game, each with its time and a link to its position."""
    review = Review.objects.filter(player=id, game=game).select_related("game", "player").first()
    if review is None:
        return _to_the_players_page(id)
    rows = scoresheet.rows(review)
    context = {
        "review": review,
        "rows": rows,
        "longest": max((row.seconds or 0 for row in rows), default=0),
        "measures": measures,
    }
    title = gettext("The moves of %(player)s", player=review.player)
    return render_admin(request, "admin/fair_play/game.html", title, **context)
