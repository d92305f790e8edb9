"""What can be asked of a game."""

from msgspec import Struct

from games.rules.terms import Color


class Link(Struct, frozen=True, array_like=True):
    """A connection, and the lease of the process that holds it."""

    connection: str
    lease: int


class Move(Struct, frozen=True):
    color: Color
    link: Link | None  # None where it came by a request of its own
    # None where the sender counts none: it is then the next, unless it repeats their last.
    ply: int | None
    uci: str
    round_trip: int = 0


class Resign(Struct, frozen=True):
    color: Color


class Abort(Struct, frozen=True):
    """Give up only if it costs nothing."""

    color: Color


class Leave(Struct, frozen=True):
    """Exit Table, or signing out."""

    color: Color


class Draw(Struct, frozen=True):
    """Offer a draw, or accept the opponent's offer."""

    color: Color


class Decline(Struct, frozen=True):
    color: Color


class Join(Struct, frozen=True):
    color: Color
    link: Link


class Drop(Struct, frozen=True):
    color: Color
    link: Link
    leaving: bool = False  # its page gave notice that it was closing


class Reload(Struct, frozen=True):
    """The player has asked for the game's page."""

    color: Color


class Tick(Struct, frozen=True):
    """Nothing but the passing of time."""


Command = Move | Resign | Abort | Leave | Draw | Decline | Join | Drop | Reload | Tick
