"""Serves the leaderboard's page."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from chessdada.players.bands import PROVISIONAL_GAMES
from chessdada.players.models import Player
from ratings.rankings import leaderboard

ROWS_PER_PAGE = 50


def best_players(request: HttpRequest) -> HttpResponse:
    """Render a page of the leaderboard: the one with this number, or with this player's row."""
    context: dict[str, object] = {"games": PROVISIONAL_GAMES, "days": leaderboard.ACTIVE_DAYS}
    if isinstance(me := request.user, Player):
        me.note_visit()
        lacking = leaderboard.lacking(me)
        context |= {"lacking": lacking, "my_place": None if lacking else leaderboard.place(me)}
    shown = Player.objects.named(request.GET.get("player", "")).first()
    listed = leaderboard.listed()
    number = leaderboard.rows_before(shown, listed) // ROWS_PER_PAGE + 1 if shown else None
    page = Paginator(listed, ROWS_PER_PAGE).get_page(number or request.GET.get("page"))
    context |= {"page": page, "places": leaderboard.placed(list(page), listed), "shown": shown}
    return render(request, "ratings/leaderboard.html", context)
