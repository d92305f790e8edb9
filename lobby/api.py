"""HTTP routes for rooms, tables and who is online."""

from django.http import HttpRequest
from ninja import Query, Router

from chessdada.db.text import storable
from chessdada.live.process import process_of
from chessdada.web.paging import Page, Paging, page_of
from lobby import schemas
from lobby.models import Room
from lobby.presence import online, spectators
from lobby.tables import finding

router = Router(tags=["lobby"])


@router.get("/rooms", response=Page[schemas.Room])
def rooms(request: HttpRequest, paging: Query[Paging]) -> Page[schemas.Room]:
    now = process_of(request).clock.now()
    return page_of(Room.objects.order_by("id"), paging, lambda row: online.room(row, now))


@router.get("/tables/{id}", response=schemas.Table)
def table(request: HttpRequest, id: str) -> schemas.Table:
    """A table that is waiting, or whose game is live."""
    return schemas.table(finding.find_table(id), spectators.counts([id]).get(id, 0))


@router.get("/online", response=Page[schemas.Listed])
def who_is_online(
    request: HttpRequest, paging: Query[Paging], room: str = "", q: str = ""
) -> Page[schemas.Listed]:
    """Everyone online, by name: in one `room` if it is given, and with `q` in their name."""
    players = online.players(
        process_of(request).clock.now(), finding.find_room(room).slug if room else None
    )
    found = players.filter(username__icontains=q[:100]) if storable(q) else players.none()
    return page_of(found, paging, schemas.listed)
