"""HTTP routes for rooms, tables and who is online."""

from django.http import HttpRequest
from ninja import Query, Router

from chessdada.live.process import Process
from chessdada.wire.paging import Page, Paging, page_of
from chessdada.wire.text import storable
from lobby import gallery, online, shapes
from lobby.models import Room

router = Router(tags=["lobby"])


@router.get("/rooms", response=Page[shapes.Room])
def rooms(request: HttpRequest, paging: Query[Paging]) -> Page[shapes.Room]:
    now = Process.running().clock.now()
    return page_of(Room.objects.order_by("id"), paging, lambda row: online.room(row, now))


@router.get("/tables/{id}", response=shapes.Table)
def table(request: HttpRequest, id: str) -> shapes.Table:
    """A table that is waiting, or whose game is live."""
    return shapes.table(online.find_table(id), gallery.counts().get(id, 0))


@router.get("/online", response=Page[shapes.Listed])
def who_is_online(
    request: HttpRequest, paging: Query[Paging], room: str = "", q: str = ""
) -> Page[shapes.Listed]:
    """Everyone online, by name: in one `room` if it is given, and with `q` in their name."""
    players = online.players(
        Process.running().clock.now(), online.find_room(room) if room else None
    )
    found = players.filter(username__icontains=q[:100]) if storable(q) else players.none()
    return page_of(found, paging, shapes.listed)
