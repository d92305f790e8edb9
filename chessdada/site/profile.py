"""A player's profile: their standing, their rating's history and their games."""

from contextlib import suppress
from typing import Any
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.text import capfirst
from pydantic import ValidationError

from chessdada.players import bands
from chessdada.players.groups import authority, groups
from chessdada.players.groups.visibility import names_of, viewer_of
from chessdada.players.models import Player
from chessdada.players.names import directory
from chessdada.refusal import BadMessage
from chessdada.site import history
from chessdada.web.paging import requested_page
from chessdada.words import gettext, pgettext
from games import breakdown, head_to_head
from games.models import Game
from games.rules.terms import SPEED_NAMES
from games.search import Search
from ratings.rankings import leaderboard

ROWS = 20


def _filters() -> dict[str, tuple[str, dict[str, str]]]:
    """Return each filter of the games with its title, and its values with their labels."""
    speeds = {str(speed): capfirst(str(name)) for speed, name in SPEED_NAMES.items()}
    return {
        "outcome": (
            gettext("Outcome"),
            {
                "": gettext("Any result"),
                "won": gettext("Won"),
                "drawn": gettext("Drawn"),
                "lost": gettext("Lost"),
            },
        ),
        "color": (
            gettext("Colour"),
            {"": gettext("Any colour"), "white": gettext("White"), "black": gettext("Black")},
        ),
        "speed": (gettext("Speed"), {"": gettext("Any speed"), **speeds}),
        "rated": (
            pgettext("the name of a filter", "Rated"),
            {"": gettext("Rated or not"), "true": gettext("Rated"), "false": gettext("Unrated")},
        ),
    }


def profile(request: HttpRequest, name: str) -> HttpResponse:
    player = get_object_or_404(Player.objects.named(name))
    asked = {key: request.GET[key] for key in Search.model_fields if request.GET.get(key)}
    viewer = viewer_of(request)
    if typed := asked.get("opponent"):
        with suppress(BadMessage):  # A name that fits nobody, or several, finds no games.
            asked["opponent"] = directory.handle_meant(viewer, typed, "opponent", or_part=True)
    try:
        search = Search.model_validate(asked)
    except ValidationError:
        raise Http404 from None
    seen = Game.objects.seen_by(viewer)
    sides: list[Any] = list(search.among(seen, player))
    found = tuple(side.values_list("started_at", "id", named=True) for side in sides)
    games = requested_page(request, "games", found, ROWS)
    rows = history.of_games(player, [game.id for game in games.items])
    if not asked:
        # Each page has the changes from its own newest game back to that of the next page.
        after = games.following.started_at if games.following else None
        until = rows[0].at if rows and request.GET.get("games") else None
        rows = history.with_other_changes(rows, player, viewer, after, until)
    rival = viewer.player if viewer.player != player.id else None
    context = {
        "player": player,
        "band": bands.band_of(player.rating),
        "provisional_games": bands.PROVISIONAL_GAMES,
        "place": None if leaderboard.lacking(player) else leaderboard.place(player),
        "name": names_of(request).of(player),
        "groups": groups.seen_by(viewer).filter(memberships__player=player),
        "may_edit": viewer.is_organiser and authority.editable(viewer).contains(player),
        "rows": rows,
        "breakdown": breakdown.of(seen, player.id),
        "against": rival and head_to_head.score(viewer, rival, player.id),
        "older_games": games.next,
        "filters": [(key, *each, asked.get(key)) for key, each in _filters().items()],
        "search": search,
        "search_query": urlencode(asked),
    }
    return render(request, "site/profile.html", context)
