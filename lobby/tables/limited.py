"""Keeps the tables of a room that is limited to a group for those who may see that room."""

from django.db import transaction

from chessdada.players.groups import visibility
from chessdada.players.models import Player
from lobby.models import Room, Table
from lobby.tables import writing


def is_open_to(room: Room, player: int) -> bool:
    return room.group_id is None or visibility.viewer(player).sees_group(room.group_id)


def hidden_tables() -> list[Table]:
    """Return the waiting tables whose host, or whose invited player, may no longer see them."""
    tables = list(
        Table.objects.live().filter(game=None).exclude(room__group=None).select_related("room")
    )
    sitters = {table: {table.host_id, table.invited_id or table.host_id} for table in tables}
    viewers = visibility.viewers(set[int]().union(*sitters.values()))
    return [
        table
        for table, players in sitters.items()
        if not all(viewers[player].sees_group(table.room.group_id) for player in players)
    ]


@transaction.atomic
def close_hidden_tables() -> None:
    hosts = Player.objects.lock(*(table.host_id for table in hidden_tables()))
    for table in hidden_tables():
        if table.host_id in hosts:
            writing.remove_table(table.id)
