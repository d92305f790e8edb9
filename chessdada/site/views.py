"""The pages that need several apps: a game, and a player's profile."""

from contextlib import suppress

import msgspec
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.templatetags.static import static
from django.views.decorators.cache import never_cache

from chessdada.live.process import Process
from chessdada.players import shapes, standing
from chessdada.players.models import Player
from chessdada.wire.paging import Paging, page_of
from chessdada.wire.refusal import Refusal
from games.api import described
from games.models import Game
from games.referee import Referee
from games.rules import commands
from lobby.models import Room
from ratings.models import Entry
from ratings.stakes import stakes_of

ROWS = 20


@never_cache
def game(request: HttpRequest, id: str) -> HttpResponse:
    row = get_object_or_404(Game.objects.with_players(), id=id)
    color = row.color_of(request.user.pk)
    if color and not row.ended_at:
        with suppress(Refusal):  # The page's socket will say what is wrong.
            process = Process.running()
            process.call(process[Referee].submit(id, commands.Reload(color), process.clock.now()))
    setup = {"game": described(row), "color": color, "stakes": stakes_of(row)}
    context = {
        "game": row,
        "color": color,
        "room": Room.objects.filter(slug=row.room).first(),
        "setup": msgspec.to_builtins(setup),
    }
    return render(request, "site/game.html", context)


def profile(request: HttpRequest, name: str) -> HttpResponse:
    player = get_object_or_404(Player.objects.named(name))
    entries, games = Entry.objects.of(player.id), Game.objects.with_players().of(player.id)
    try:
        history = page_of(entries, _paging(request, "history"), lambda entry: entry)
        played = page_of(games, _paging(request, "games"), lambda row: _as_played(row, player))
    except Refusal:
        raise Http404 from None
    context = {
        "player": player,
        "band": standing.band_of(player.rating),
        "games_to_go": standing.PROVISIONAL_GAMES - player.games,
        "history": history,
        "games": played,
    }
    return render(request, "site/profile.html", context)


def favicon(request: HttpRequest) -> HttpResponse:
    return redirect(static("site/icon.svg"))


def _paging(request: HttpRequest, parameter: str) -> Paging:
    return Paging(limit=ROWS, cursor=request.GET.get(parameter))


def _as_played(row: Game, player: Player) -> dict[str, object]:
    """A game from one player's side."""
    color = row.color_of(player.id)
    assert color is not None
    opponent = row.black if player == row.white else row.white
    outcomes = {color.wins: "Won", color.other.wins: "Lost", "1/2-1/2": "Drew", "": "Aborted"}
    return {
        "game": row,
        "color": color,
        "opponent": shapes.player_as_rated(
            opponent, row.rating_of(color.other), row.games_of(color.other)
        ),
        "outcome": outcomes[row.result] if row.ended_at else "Playing",
        "reason": "" if row.aborted else row.reason.replace("_", " "),
    }
