"""Offers as clients see them."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import cast

from chessdada.players import schemas as players
from lobby.models import Table
from lobby.schemas import HostColor


@dataclass(frozen=True)
class DailyOffer:
    id: str
    host: players.Player
    invited: str | None
    room: str
    days: int
    color: HostColor
    rated: bool
    lapses_at: datetime


def offer(row: Table) -> DailyOffer:
    return DailyOffer(
        id=row.id,
        host=players.player(row.host),
        invited=row.invited.username if row.invited else None,
        room=row.room.slug,
        days=cast(int, row.days),
        color=cast(HostColor, row.color),
        rated=row.rated,
        lapses_at=datetime.fromtimestamp(cast(int, row.lapses_at) / 1000, UTC),
    )
