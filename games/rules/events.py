"""What can happen in a game. These are stored as JSON, so tags and field names are for good."""

from msgspec import Struct

from games.rules.commands import Link
from games.rules.terms import Color, Reason, Result, Terms


class _Event(Struct, frozen=True, tag_field="kind"):
    at: int


class Started(_Event, frozen=True, tag="started"):
    terms: Terms
    outage: int  # the site's latest outage so far


class Moved(_Event, frozen=True, tag="moved"):
    uci: str
    san: str
    left: int  # on the mover's clock, with the increment
    quota: int  # of lag refund, for the mover's later moves


class Offered(_Event, frozen=True, tag="offered"):
    color: Color


class Declined(_Event, frozen=True, tag="declined"):
    color: Color


class Joined(_Event, frozen=True, tag="joined"):
    color: Color
    link: Link


class Dropped(_Event, frozen=True, tag="dropped"):
    color: Color
    link: Link


class Reloaded(_Event, frozen=True, tag="reloaded"):
    color: Color


class CountdownStarted(_Event, frozen=True, tag="countdown_started"):
    """A player who is away must be back by `until`, or the game ends for `reason`."""

    color: Color
    until: int
    reason: Reason


class CountdownStopped(_Event, frozen=True, tag="countdown_stopped"):
    color: Color


class Paused(_Event, frozen=True, tag="paused"):
    """The outages up to number `outage` began at `start`, and the last of them ended `at`."""

    outage: int
    start: int
    lasted: int
    lost: frozenset[Link]


class Delayed(_Event, frozen=True, tag="delayed"):
    """The last move could not be announced until now, so the reply's time starts now."""


class Resumed(_Event, frozen=True, tag="resumed"):
    pass


class Ended(_Event, frozen=True, tag="ended"):
    result: Result | None
    reason: Reason
    aborted_by: Color | None = None  # None where an outage was to blame


Event = (
    Started
    | Moved
    | Offered
    | Declined
    | Joined
    | Dropped
    | Reloaded
    | CountdownStarted
    | CountdownStopped
    | Paused
    | Delayed
    | Resumed
    | Ended
)
