"""HTTP routes for reading games."""

from django.http import HttpRequest
from ninja import Query, Router

from chessdada.live.process.serving import process_of
from chessdada.players import accounts
from chessdada.players.groups.visibility import viewer_of
from chessdada.web.paging import Page, Paging, page_of
from games import schemas
from games.live.reading import GameReader
from games.models import Game, find_game
from games.search import Search

router = Router(tags=["games"])


@router.get("/games/{id}", response=schemas.Game)
def game(request: HttpRequest, id: str) -> schemas.Game:
    return process_of(request)[GameReader].describe(find_game(id, viewer_of(request)))


@router.get("/players/{name}/games", response=Page[schemas.Game])
def games(
    request: HttpRequest, name: str, paging: Query[Paging], search: Query[Search]
) -> Page[schemas.Game]:
    """A player's games, newest first."""
    found = search.among(
        Game.objects.seen_by(viewer_of(request)).with_players(), accounts.find(name)
    )
    return page_of(found, paging, process_of(request)[GameReader].describe)
