"""What the lobby stores."""

from lobby.models.conduct import Abort, Block, Decline, Line, Mute, Report
from lobby.models.presence import LINGER, Audience, Presence
from lobby.models.seats import Room, Seat, Table, new_table_id

__all__ = [
    "LINGER",
    "Abort",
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
