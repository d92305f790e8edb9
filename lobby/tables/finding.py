"""Finds a room or a table by what a client calls it."""

import re

from chessdada.db import sql
from chessdada.players.schemas import unshown
from chessdada.refusal import Code, Refusal
from games.models import ID
from lobby.models import Room, Table
from lobby.models.seats import Tables

ROOM_COLUMNS = sql.Columns(Room, "room")
TABLE_COLUMNS = sql.Columns(Table, "t")


def find_room(slug: str) -> Room:
    if re.fullmatch(r"[-\w]+", slug):
        for room in ROOM_COLUMNS.select("FROM lobby_room room WHERE slug = %s", slug):
            return room
    raise Refusal(Code.NOT_FOUND, f"There is no room called {slug[:40]!r}.")


def tables() -> Tables:
    """Return all tables, each with what `schemas.table` needs."""
    sitters = ("host", "opponent", "invited")
    return Table.objects.select_related("room", *sitters).defer(*unshown(*sitters))


def find_table(id: str) -> Table:
    table = tables().filter(id=id).first() if re.fullmatch(ID, id) else None
    if table is None:
        raise Refusal(Code.NOT_FOUND, "That table has closed.")
    return table
