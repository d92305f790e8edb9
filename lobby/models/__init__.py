"""What the lobby stores."""

from lobby.models.alerts import AlertWish
from lobby.models.conduct import Abort, Block, Decline, Line, Mute, Report
from lobby.models.presence import LINGER_MS, Audience, Presence
from lobby.models.seats import Room, Seat, Table, new_table_id

__all__ = [
    "LINGER_MS",
    "Abort",
    "AlertWish",
    "Audience",
    "Block",
    "Decline",
    "Line",
    "Mute",
    "Presence",
    "Report",
    "Room",
    "Seat",
    "Table",
    "new_table_id",
]
