"""Serves the calculators' page. It has their forms and rules, and asks the API for answers."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from chessdada.live.http.requests import MAX_BODY_BYTES
from chessdada.players import bands
from chessdada.players.models import Player
from chessdada.words import gettext_lazy
from ratings import elo
from ratings.calculators import fide, initial, uschess

TABS = {
    "chessdada": gettext_lazy("This site"),
    "game": gettext_lazy("One game"),
    "tournament": gettext_lazy("Tournament"),
    "initial": gettext_lazy("First FIDE rating"),
    "uschess": gettext_lazy("US Chess"),
}
EXAMPLE_RATING, EXAMPLE_OPPONENT = 1500, 1580


def calculators(request: HttpRequest) -> HttpResponse:
    """Render the calculators, filled in with the player's own rating if they are signed in."""
    me = request.user if isinstance(request.user, Player) else None
    context = {
        "tabs": TABS,
        "rating": me.rating if me else EXAMPLE_RATING,
        "games": me.games if me else bands.PROVISIONAL_GAMES,
        "opponent": EXAMPLE_OPPONENT,
        "standing": bands,
        "elo": elo,
        "fide": fide,
        "uschess": uschess,
        "for_scripts": {
            "whoHas": fide.WHO_HAS,
            "addedDraws": initial.ADDED_DRAWS,
            "addedOpponent": initial.ADDED_OPPONENT,
            "kScale": uschess.K_SCALE,
            "maxBytes": MAX_BODY_BYTES,
        },
    }
    return render(request, "ratings/calculators/page.html", context)
