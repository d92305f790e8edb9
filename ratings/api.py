"""HTTP routes for stakes, rating histories, and PGN, which carries rating changes."""

from collections.abc import AsyncIterator
from dataclasses import astuple, fields
from functools import partial

from django.http import HttpRequest, StreamingHttpResponse
from ninja import Query, Router

from chessdada.players import accounts
from chessdada.players import shapes as players
from chessdada.wire.addresses import absolute
from chessdada.wire.downloads import CSV, PGN, documented_as, download
from chessdada.wire.paging import Page, Paging, Rows, page_of, stream
from chessdada.wire.refusal import Code, Refusal
from chessdada.wire.text import csv_line
from games import log, pgn
from games.api import described
from games.models import Game, Games
from games.rules.terms import Color
from games.search import Search
from ratings import leaderboard, shapes
from ratings.models import Entry, Kind
from ratings.stakes import Stakes, stakes_of

router = Router(tags=["ratings"])

GAMES_AT_ONCE = 10


@router.get("/games/{id}/ratings", response=Stakes)
def stakes(request: HttpRequest, id: str) -> Stakes:
    """What each player stands to win or lose, and once the game is over, what they did."""
    found = stakes_of(log.find(id))
    if found is None:
        raise Refusal(Code.UNRATED, "That game is not rated.")
    return found


@router.get("/leaderboard", response=Page[players.Profile])
def best_players(request: HttpRequest, paging: Query[Paging]) -> Page[players.Profile]:
    """Established, registered players who were here in the last 90 days, best first."""
    return page_of(leaderboard.listed(), paging, players.profile)


@router.get("/players/{name}/history", response=Page[shapes.Entry])
def history(request: HttpRequest, name: str, paging: Query[Paging]) -> Page[shapes.Entry]:
    """A player's ledger entries, newest first."""
    return page_of(Entry.objects.of(accounts.find(name).id), paging, shapes.entry)


@router.get("/players/{name}/history.csv", openapi_extra=documented_as(CSV))
def history_csv(request: HttpRequest, name: str) -> StreamingHttpResponse:
    player = accounts.find(name)

    async def lines() -> AsyncIterator[str]:
        yield csv_line(field.name for field in fields(shapes.Entry))
        async for text in stream(Entry.objects.of(player.id), _entry_line):
            yield text

    return download(lines(), CSV, f"{player.username}-history.csv")


@router.get("/games/{id}/pgn", openapi_extra=documented_as(PGN), tags=["games"])
def game_pgn(request: HttpRequest, id: str) -> StreamingHttpResponse:
    game = log.find(id)
    return _pgn_file(request, _games().filter(id=game.id).order_by("id"), f"{game.id}.pgn")


@router.get("/players/{name}/games.pgn", openapi_extra=documented_as(PGN), tags=["games"])
def games_pgn(request: HttpRequest, name: str, search: Query[Search]) -> StreamingHttpResponse:
    player = accounts.find(name)
    return _pgn_file(request, search.among(_games(), player), f"{player.username}-games.pgn")


def _entry_line(row: Entry) -> str:
    return csv_line(astuple(shapes.entry(row)))


def _games() -> Games:
    return Game.objects.with_players().prefetch_related("entries")


def _pgn_file(request: HttpRequest, games: "Rows[Game]", name: str) -> StreamingHttpResponse:
    return download(stream(games, partial(_pgn, request), rows_at_once=GAMES_AT_ONCE), PGN, name)


def _pgn(request: HttpRequest, game: Game) -> str:
    changes = {
        color: entry.change
        for color in Color
        for entry in game.entries.all()
        if entry.kind == Kind.GAME and entry.player_id == game.player_id(color)
    }
    return pgn.export(described(game), absolute(request, game.get_absolute_url()), changes)
