"""Finds a room or a table by what a client calls it."""

import re

from django.db.models import OuterRef, Q

from chessdada.players.models import Player
from chessdada.players.schemas import unshown
from chessdada.refusal import Code, Refusal
from chessdada.web.viewer import Viewer
from chessdada.words import gettext
from games.models import ID
from lobby import queries
from lobby.models import Room, Table
from lobby.models.seats import Tables
from lobby.moderation import blocks


class NoSuchRoom(Refusal):
    def __init__(self, slug: str) -> None:
        super().__init__(
            Code.NOT_FOUND, gettext("There is no room called “%(slug)s”.", slug=slug[:40])
        )


class NoSuchTable(Refusal):
    def __init__(self) -> None:
        super().__init__(Code.NOT_FOUND, gettext("That table has closed."))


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


def daily_offers(viewer: Viewer, now: int) -> Tables:
    """Return the offers of daily games that a viewer made or may accept."""
    me = viewer.player
    for_them = Q(invited=me) | Q(~blocks.exist_between(me, OuterRef("host")), invited=None)
    return tables().daily(now).filter(Q(host=me) | (for_them & viewer.group_is_seen("room__group")))


def lock_with_host(player: int, table: str) -> dict[int, Player]:
    """Lock a player and a table's host, after which that table can no longer change."""
    return Player.objects.lock(player, *queries.hosts_of(table))


def find_table(id: str, viewer: Viewer | None = None) -> Table:
    table = tables().filter(id=id).first() if re.fullmatch(ID, id) else None
    if table is None:
        raise NoSuchTable()
    if viewer and not viewer.sees_group(table.game.group_id if table.game else table.room.group_id):
        raise NoSuchTable()
    return table
