"""HTTP routes for stakes, rating lists and histories, and PGN, which carries rating changes."""

from dataclasses import astuple, fields
from datetime import date
from functools import partial
from itertools import chain

from django.http import HttpRequest, StreamingHttpResponse
from ninja import Query, Router

from chessdada.db.ordered import Rows
from chessdada.files.csv_lines import csv_line
from chessdada.live.process.serving import process_of
from chessdada.players import accounts
from chessdada.players import schemas as players
from chessdada.players.groups.visibility import viewer_of
from chessdada.players.sign_in.callers import SIGNED_IN, require_ledger_reader
from chessdada.refusal import Code, Refusal
from chessdada.web.downloads import CSV, PGN, documented_as, download
from chessdada.web.paging import Page, Paging, page_of, stream
from chessdada.web.viewer import Viewer
from chessdada.words import gettext
from games.live.reading import GameReader
from games.models import Game, find_game
from games.search import Search
from ratings import schemas, scoresheets
from ratings.models import Entry
from ratings.pool import report
from ratings.rankings import leaderboard, rating_list
from ratings.rankings.past_list import PastList, past_day
from ratings.stakes import Stakes, stakes_of

router = Router(tags=["ratings"])


@router.get("/games/{id}/ratings", response=Stakes)
def stakes(request: HttpRequest, id: str) -> Stakes:
    """What each player stands to win or lose, and once the game is over, what they did."""
    viewer = viewer_of(request)
    found = stakes_of(find_game(id, viewer), viewer.player)
    if found is None:
        raise Refusal(Code.UNRATED, gettext("That game is not rated."))
    return found


@router.get("/leaderboard", response=Page[players.Profile])
def best_players(request: HttpRequest, paging: Query[Paging]) -> Page[players.Profile]:
    """Established, registered players who were here in the last 90 days, best first."""
    return page_of(
        leaderboard.listed(), paging, partial(players.profile, viewer=viewer_of(request))
    )


@router.get("/rating-list", response=Page[rating_list.Row])
def rating_list_page(
    request: HttpRequest,
    paging: Query[Paging],
    group: str = "",
    since: date | None = None,
    on: date | None = None,
) -> Page[rating_list.Row]:
    """Every member, or a `group`'s, best first, with their change `since` a day or in 30 days.

    With `on`, it is the list as it stood at the end of that day.
    """
    viewer = viewer_of(request)
    listed = rating_list.listed(viewer, group)
    if day := past_day(on):
        return PastList(listed, viewer, day, since).page(paging)
    page = page_of(listed, paging, lambda row: row)
    rows = rating_list.rows(listed, page.items, viewer, since or rating_list.default_since())
    return Page(rows, page.next)


@router.get("/rating-list.csv", openapi_extra=documented_as(CSV))
def rating_list_csv(
    request: HttpRequest, group: str = "", since: date | None = None, on: date | None = None
) -> StreamingHttpResponse:
    viewer = viewer_of(request)
    listed = rating_list.listed(viewer, group)
    if day := past_day(on):
        past = PastList(listed, viewer, day, since)
        return rating_list.as_csv(past.rows(past.ids))
    since = since or rating_list.default_since()
    return rating_list.as_csv(rating_list.rows(listed, list(listed), viewer, since))


@router.get("/pool", response=report.Pool, auth=SIGNED_IN)
def pool(request: HttpRequest, since: date | None = None) -> report.Pool:
    """How healthy the ratings are, from the games played `since` a day or from all of them."""
    require_ledger_reader(request)
    return report.pool(viewer_of(request), since)


@router.get("/players/{name}/history", response=Page[schemas.Entry])
def history(request: HttpRequest, name: str, paging: Query[Paging]) -> Page[schemas.Entry]:
    """A player's ledger entries, newest first."""
    describe = partial(schemas.entry, viewer=viewer_of(request))
    return page_of(Entry.objects.of(accounts.find(name).id), paging, describe)


@router.get("/players/{name}/history.csv", openapi_extra=documented_as(CSV))
def history_csv(request: HttpRequest, name: str) -> StreamingHttpResponse:
    player = accounts.find(name)
    header = csv_line(field.name for field in fields(schemas.Entry))
    write = partial(_entry_line, viewer_of(request))
    lines = chain([header], stream(Entry.objects.of(player.id), write))
    return download(lines, CSV, f"{player.username}-history.csv")


@router.get("/games/{id}/pgn", openapi_extra=documented_as(PGN), tags=["games"])
def game_pgn(request: HttpRequest, id: str) -> StreamingHttpResponse:
    viewer = viewer_of(request)
    found = scoresheets.games(viewer).filter(id=find_game(id, viewer).id)
    return _pgn_file(request, found.order_by("id"), f"{id}.pgn")


@router.get("/players/{name}/games.pgn", openapi_extra=documented_as(PGN), tags=["games"])
def games_pgn(request: HttpRequest, name: str, search: Query[Search]) -> StreamingHttpResponse:
    player = accounts.find(name)
    found = search.among(scoresheets.games(viewer_of(request)), player)
    return _pgn_file(request, found, f"{player.username}-games.pgn")


def _entry_line(viewer: Viewer, row: Entry) -> str:
    return csv_line(astuple(schemas.entry(row, viewer)))


def _pgn_file(request: HttpRequest, games: "Rows[Game]", name: str) -> StreamingHttpResponse:
    write = partial(scoresheets.as_pgn, process_of(request)[GameReader], request)
    return download(stream(games, write, rows_at_once=scoresheets.AT_ONCE), PGN, name)
