"""A player's profile: their standing, their rating's history and their games."""

from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from pydantic import ValidationError

from chessdada.players import authority, bands, groups, schemas
from chessdada.players.models import Player
from chessdada.players.visibility import viewer_of
from chessdada.web.paging import requested_page
from games.models import Game
from games.rules.terms import SPEEDS
from games.search import Search
from ratings import leaderboard
from ratings.models import Entry

ROWS = 20
# For each filter of the games: its values, with their labels.
FILTERS: dict[str, dict[str, str]] = {
    "outcome": {"": "Any result", "won": "Won", "drawn": "Drawn", "lost": "Lost"},
    "color": {"": "Any colour", "white": "White", "black": "Black"},
    "speed": {"": "Any speed", **{str(speed): speed.title() for speed in SPEEDS}},
    "rated": {"": "Rated or not", "true": "Rated", "false": "Unrated"},
}


def profile(request: HttpRequest, name: str) -> HttpResponse:
    player = get_object_or_404(Player.objects.named(name))
    asked = {key: request.GET[key] for key in Search.model_fields if request.GET.get(key)}
    try:
        search = Search.model_validate(asked)
    except ValidationError:
        raise Http404 from None
    viewer = viewer_of(request)
    history = requested_page(request, "history", Entry.objects.of(player.id), ROWS)
    found = search.among(Game.objects.seen_by(viewer).with_players().defer("final"), player)
    games = requested_page(request, "games", found, ROWS)
    context = {
        "player": player,
        "band": bands.band_of(player.rating),
        "provisional_games": bands.PROVISIONAL_GAMES,
        "place": None if leaderboard.lacking(player) else leaderboard.place(player),
        "full_name": schemas.full_name(player, viewer),
        "groups": groups.seen_by(viewer).filter(memberships__player=player),
        "may_edit": viewer.is_organiser and authority.editable(viewer).contains(player),
        "history": history,
        "linked": {
            entry.game_id for entry in history.items if entry.game and entry.game.is_seen_by(viewer)
        },
        "games": [_as_played(row, player) for row in games.items],
        "older_games": games.next,
        "filters": [(key, options, asked.get(key)) for key, options in FILTERS.items()],
        "search": search,
        "search_query": urlencode(asked),
    }
    return render(request, "site/profile.html", context)


def _as_played(row: Game, player: Player) -> dict[str, object]:
    """Describe a game from one player's side."""
    color = row.color_of(player.id)
    assert color is not None
    opponent = row.black if player == row.white else row.white
    outcomes = {color.wins: "Won", color.other.wins: "Lost", "1/2-1/2": "Drew", "": "Aborted"}
    return {
        "game": row,
        "color": color,
        "opponent": schemas.player_as_rated(
            opponent, row.rating_of(color.other), row.games_of(color.other)
        ),
        "outcome": outcomes[row.result] if row.ended_at else "Playing",
        "reason": "" if row.aborted or row.is_recorded else row.reason_in_words,
    }
