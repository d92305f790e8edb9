"""Defines the commands that can be given to a game."""

from msgspec import Struct

from games.rules.terms import Color


class Link(Struct, frozen=True, array_like=True):
    """Identifies a connection, and the lease of the process that holds it."""

    connection: str
    lease: int


class Move(Struct, frozen=True):
    """Play a move. `round_trip` is the connection's lag, which may be refunded to the clock."""

    color: Color
    link: Link | None  # None if the move came in a request of its own
    # None if the sender does not count plies. The move is then taken to be the next one, unless it
    # repeats the sender's last.
    ply: int | None
    uci: str
    round_trip: int = 0
    seen: int | None = None  # the latest `seq` that the sender had seen, if they say


class Resign(Struct, frozen=True):
    """Resign the game. Before both sides have moved, this aborts it."""

    color: Color


class Abort(Struct, frozen=True):
    """Abort the game. This is refused once both sides have moved, so it can never lose."""

    color: Color


class Leave(Struct, frozen=True):
    """Leave the table, by Exit table or by signing out. This loses a game that is under way."""

    color: Color


class Draw(Struct, frozen=True):
    """Offer a draw, or accept the opponent's offer."""

    color: Color


class Decline(Struct, frozen=True):
    """Decline the opponent's offer of a draw."""

    color: Color


class Takeback(Struct, frozen=True):
    """Ask to take back one's last move, or agree to the opponent's request."""

    color: Color


class DeclineTakeback(Struct, frozen=True):
    """Decline the opponent's request for a takeback."""

    color: Color


class GiveTime(Struct, frozen=True):
    """Add time to the opponent's clock."""

    color: Color


class Join(Struct, frozen=True):
    """Record that one of a player's connections has come to the board."""

    color: Color
    link: Link


class Drop(Struct, frozen=True):
    """Record that one of a player's connections has ended."""

    color: Color
    link: Link
    leaving: bool = False  # its page gave notice that it was closing


class Reload(Struct, frozen=True):
    """Record that a player has asked for the game's page."""

    color: Color


class CallOff(Struct, frozen=True):
    """Abort the game however far it has got, and count that against nobody."""


class Tick(Struct, frozen=True):
    """Do nothing but apply any facts, and any deadline that has passed."""


Command = (
    Move
    | Resign
    | Abort
    | Leave
    | Draw
    | Decline
    | Takeback
    | DeclineTakeback
    | GiveTime
    | Join
    | Drop
    | Reload
    | CallOff
    | Tick
)
