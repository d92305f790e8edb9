"""Finds a room or a table by what a client calls it."""

import re

from chessdada.players.schemas import unshown
from chessdada.refusal import Code, Refusal
from chessdada.web.viewer import Viewer
from games.models import ID
from lobby import queries
from lobby.models import Room, Table
from lobby.models.seats import Tables


class NoSuchRoom(Refusal):
    def __init__(self, slug: str) -> None:
        super().__init__(Code.NOT_FOUND, f"There is no room called {slug[:40]!r}.")


class NoSuchTable(Refusal):
    def __init__(self) -> None:
        super().__init__(Code.NOT_FOUND, "That table has closed.")


def find_room(slug: str, viewer: Viewer | None = None) -> Room:
    """Return a room. Given a viewer, it refuses one that they may not see, as it does no room."""
    room = queries.room_called(slug) if re.fullmatch(r"[-\w]+", slug) else None
    if room is None or (viewer and not viewer.sees_group(room.group_id)):
        raise NoSuchRoom(slug)
    return room


def tables() -> Tables:
    """Return all tables, each with what `schemas.table` needs."""
    sitters = ("host", "opponent", "invited")
    return Table.objects.select_related("room", "game", *sitters).defer(*unshown(*sitters))


def find_table(id: str, viewer: Viewer | None = None) -> Table:
    table = tables().filter(id=id).first() if re.fullmatch(ID, id) else None
    if table is None:
        raise NoSuchTable()
    if viewer and not viewer.sees_group(table.game.group_id if table.game else table.room.group_id):
        raise NoSuchTable()
    return table
