"""Defines the events in a game's log. They are stored as JSON, so never rename a tag or field."""

from msgspec import Struct

from games.rules.commands import Link
from games.rules.terms import Color, Reason, Result, Terms


class _Event(Struct, frozen=True, tag_field="kind"):
    """Something that happened in a game, at the time `at`."""

    at: int


class Started(_Event, frozen=True, tag="started"):
    """The game began. This is always the first event."""

    terms: Terms
    outage: int  # the site's latest outage so far


class Moved(_Event, frozen=True, tag="moved"):
    """The side to move played a move."""

    uci: str
    san: str
    left: int  # on the mover's clock, with the increment
    quota: int  # of lag refund, for the mover's later moves


class Offered(_Event, frozen=True, tag="offered"):
    """A player offered a draw."""

    color: Color


class Declined(_Event, frozen=True, tag="declined"):
    """A player declined a draw."""

    color: Color


class TakebackAsked(_Event, frozen=True, tag="takeback_asked"):
    """A player asked to take back their last move."""

    color: Color


class TakebackDeclined(_Event, frozen=True, tag="takeback_declined"):
    """A player declined a takeback."""

    color: Color


class TakenBack(_Event, frozen=True, tag="taken_back"):
    """A player agreed to a takeback, after which the first `ply` moves stand."""

    color: Color
    ply: int


class TimeGiven(_Event, frozen=True, tag="time_given"):
    """A player added `amount` to their opponent's clock."""

    color: Color
    amount: int


class Joined(_Event, frozen=True, tag="joined"):
    """One of a player's connections came to the board."""

    color: Color
    link: Link


class Dropped(_Event, frozen=True, tag="dropped"):
    """One of a player's connections ended."""

    color: Color
    link: Link


class Reloaded(_Event, frozen=True, tag="reloaded"):
    """A connected player asked for the game's page, so their next drop may be only a reload."""

    color: Color


class CountdownStarted(_Event, frozen=True, tag="countdown_started"):
    """A player who is away must be back by `until`, or the game ends for `reason`."""

    color: Color
    until: int
    reason: Reason


class CountdownStopped(_Event, frozen=True, tag="countdown_stopped"):
    """A player who was away came back in time."""

    color: Color


class Paused(_Event, frozen=True, tag="paused"):
    """The game was paused by the site's outages, up to the one numbered `outage`.

    The first began at `start`, and the last ended at `at`. `lasted` is their total length, and
    `lost` holds the connections that did not survive them.
    """

    outage: int
    start: int
    lasted: int
    lost: frozenset[Link]


class Extended(_Event, frozen=True, tag="extended"):
    """The site's outages, up to the one numbered `outage`, moved the deadline `by` their length.

    This takes the place of `Paused` where the players need not be at the board.
    """

    outage: int
    by: int  # It is negative if the system's time was set back.


class Delayed(_Event, frozen=True, tag="delayed"):
    """The last move could not be announced until now, so the reply's time starts now."""


class Resumed(_Event, frozen=True, tag="resumed"):
    """Both players were at the board after a pause, so the game went on."""


class Ended(_Event, frozen=True, tag="ended"):
    """The game ended. An aborted game has no result."""

    result: Result | None
    reason: Reason
    aborted_by: Color | None = None  # None after an outage, or if it was called off


Event = (
    Started
    | Moved
    | Offered
    | Declined
    | TakebackAsked
    | TakebackDeclined
    | TakenBack
    | TimeGiven
    | Joined
    | Dropped
    | Reloaded
    | CountdownStarted
    | CountdownStopped
    | Paused
    | Extended
    | Delayed
    | Resumed
    | Ended
)
