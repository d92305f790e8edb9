"""HTTP routes for rooms, tables and who is online."""

from django.http import HttpRequest
from ninja import Query, Router

from chessdada.live.process.serving import process_of
from chessdada.players.groups.visibility import namesakes_of, viewer_of
from chessdada.players.names import directory
from chessdada.web.paging import Page, Paging, page_of
from lobby import schemas
from lobby.models import Room
from lobby.presence import online, spectators
from lobby.tables import finding

router = Router(tags=["lobby"])


@router.get("/rooms", response=Page[schemas.Room])
def rooms(request: HttpRequest, paging: Query[Paging]) -> Page[schemas.Room]:
    counts = online.counts_by_room(process_of(request).clock.now())
    found = Room.objects.seen_by(viewer_of(request)).order_by("id")
    return page_of(found, paging, lambda row: schemas.room(row, counts[row.slug]))


@router.get("/tables/{id}", response=schemas.Table)
def table(request: HttpRequest, id: str) -> schemas.Table:
    """A table that is waiting, or whose game is live."""
    found = finding.find_table(id, viewer_of(request))
    return schemas.table(found, spectators.counts([id]).get(id, 0))


@router.get("/online", response=Page[schemas.Listed])
def who_is_online(
    request: HttpRequest, paging: Query[Paging], room: str = "", q: str = ""
) -> Page[schemas.Listed]:
    """Everyone online, by name: in one `room` if it is given, and with `q` in their name."""
    viewer = viewer_of(request)
    players = online.players(
        process_of(request).clock.now(), finding.find_room(room, viewer).slug if room else None
    )
    found = players.filter(directory.matching(viewer, q))
    namesakes = namesakes_of(request)
    return page_of(found, paging, lambda row: schemas.listed(row, viewer.sight, namesakes))
