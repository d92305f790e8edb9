"""Serves the leaderboard's page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from chessdada.players.bands import PROVISIONAL_GAMES
from chessdada.players.models import Player
from chessdada.web.paging import requested_page
from ratings import leaderboard

ROWS_PER_PAGE = 50


def best_players(request: HttpRequest) -> HttpResponse:
    """Render a page of the leaderboard, with the player's own place or what they lack for one."""
    page = requested_page(request, "cursor", leaderboard.listed(), ROWS_PER_PAGE)
    context: dict[str, object] = {
        "places": leaderboard.placed(page.items),
        "next_page": page.next,
        "games": PROVISIONAL_GAMES,
        "days": leaderboard.ACTIVE_DAYS,
    }
    if isinstance(me := request.user, Player):
        me.note_visit()
        lacking = leaderboard.lacking(me)
        context |= {"lacking": lacking, "my_place": None if lacking else leaderboard.place(me)}
    return render(request, "ratings/leaderboard.html", context)
