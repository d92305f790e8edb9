"""Defines the rules' basic types and numbers: colours, endings, time controls and allowances."""

from enum import StrEnum, auto
from typing import Literal, get_args

from msgspec import Struct

from chessdada.refusal import BadMessage
from chessdada.words import Text, gettext, ngettext, pgettext_lazy

# A move is refunded its connection's round trip, out of a quota that each move tops up.
MAX_REFUND_MS = 300
REFUND_QUOTA_MS = 2000
QUOTA_PER_MOVE_MS = 150

# A reply's time starts when the move is announced. A longer delay than this is stored as an event.
SLOW_STORE_MS = 100

# A side may join this often, and once more for each move made. After that its joins are spaced out.
FREE_JOINS = 100
BETWEEN_JOINS_MS = 30_000

PLIES_BETWEEN_OFFERS = 10
GIFT_MS = 15_000
# A side may ask for a takeback or give time this often in all, so that no log grows without limit.
MAX_FAVORS = 50
LONG_OUTAGE_MS = 5 * 60 * 1000

MIN_INITIAL_SECONDS = 5
MAX_INITIAL_SECONDS = 3 * 60 * 60
MAX_INCREMENT_SECONDS = 180
MAX_DAYS = 14
DAY_SECONDS = 24 * 60 * 60

Speed = Literal["bullet", "blitz", "rapid", "classical", "daily"]
# A live game's speed is set by its starting time plus this many increments, in seconds.
MOVES_FOR_SPEED = 40
SPEEDS: dict[Speed, range] = {
    "bullet": range(180),
    "blitz": range(180, 480),
    "rapid": range(480, 1500),
    "classical": range(1500, DAY_SECONDS),
}
ALL_SPEEDS: tuple[Speed, ...] = get_args(Speed)
SPEED_NAMES: dict[Speed, Text] = {
    "bullet": pgettext_lazy("a speed", "bullet"),
    "blitz": pgettext_lazy("a speed", "blitz"),
    "rapid": pgettext_lazy("a speed", "rapid"),
    "classical": pgettext_lazy("a speed", "classical"),
    "daily": pgettext_lazy("a speed", "daily"),
}

Result = Literal["1-0", "0-1", "1/2-1/2"]


class Color(StrEnum):
    """One of the two sides."""

    WHITE = auto()
    BLACK = auto()

    @property
    def other(self) -> "Color":
        return Color.BLACK if self is Color.WHITE else Color.WHITE

    @property
    def label(self) -> str:
        return gettext("White") if self is Color.WHITE else gettext("Black")

    @property
    def wins(self) -> Result:
        """The result of a game that this side wins."""
        return "1-0" if self is Color.WHITE else "0-1"


class Reason(StrEnum):
    """Why a game ended."""

    CHECKMATE = auto()
    STALEMATE = auto()
    INSUFFICIENT_MATERIAL = auto()
    REPETITION = auto()
    FIFTY_MOVES = auto()
    AGREEMENT = auto()
    RESIGNATION = auto()
    TIMEOUT = auto()
    LEFT = auto()
    DISCONNECTED = auto()
    ABORTED = auto()
    RECORDED = auto()  # It was played away from the site, which knows only its result.

    @property
    def label(self) -> Text:
        return _REASON_NAMES[self]


_REASON_NAMES = {
    Reason.CHECKMATE: pgettext_lazy("an ending", "checkmate"),
    Reason.STALEMATE: pgettext_lazy("an ending", "stalemate"),
    Reason.INSUFFICIENT_MATERIAL: pgettext_lazy("an ending", "insufficient material"),
    Reason.REPETITION: pgettext_lazy("an ending", "repetition"),
    Reason.FIFTY_MOVES: pgettext_lazy("an ending", "fifty moves"),
    Reason.AGREEMENT: pgettext_lazy("an ending", "agreement"),
    Reason.RESIGNATION: pgettext_lazy("an ending", "resignation"),
    Reason.TIMEOUT: pgettext_lazy("an ending", "timeout"),
    Reason.LEFT: pgettext_lazy("an ending", "left"),
    Reason.DISCONNECTED: pgettext_lazy("an ending", "disconnected"),
    Reason.ABORTED: pgettext_lazy("an ending", "aborted"),
    Reason.RECORDED: pgettext_lazy("an ending", "recorded"),
}


class Terms(Struct, frozen=True, omit_defaults=True):
    """Holds a game's conditions. They stay if the site's settings change. Times are milliseconds.

    `first_move` is the time for each side's first move. A player has `grace` to return after losing
    their connection, and `leave` after closing the tab.
    """

    initial: int
    increment: int
    first_move: int
    grace: int
    leave: int
    fen: str | None = None  # the position that it starts from, unless that is the usual one
    friendly: bool = False  # Moves may be taken back, and time may be given.
    per_move: bool = False  # Every move has the `initial` time afresh.
    attended: bool = True  # The players must stay at the board.

    def clock_after_move(self, left: int) -> int:
        """Return what a player has for their next move, if this one `left` them so much."""
        return self.initial if self.per_move else left + self.increment


class TimeControl(Struct, frozen=True):
    """A starting time and an increment, in seconds. Values out of range are refused."""

    initial: int
    increment: int

    def __post_init__(self) -> None:
        if not MIN_INITIAL_SECONDS <= self.initial <= MAX_INITIAL_SECONDS:
            raise BadMessage(gettext("Each side needs from 5 seconds to 3 hours."), "initial")
        if not 0 <= self.increment <= MAX_INCREMENT_SECONDS:
            raise BadMessage(gettext("The increment is 0 to 180 seconds."), "increment")

    @property
    def estimate(self) -> int:
        """The seconds that one side has for a game of typical length."""
        return self.initial + MOVES_FOR_SPEED * self.increment

    @property
    def speed(self) -> Speed:
        return next(speed for speed, seconds in SPEEDS.items() if self.estimate in seconds)

    def __str__(self) -> str:
        minutes, seconds = divmod(self.initial, 60)
        return (
            f"{minutes}:{seconds:02}+{self.increment}" if seconds else f"{minutes}+{self.increment}"
        )


USUAL_DAYS = 3  # What a form suggests for each move.


class DaysAMove(Struct, frozen=True):
    """The time control of a daily game. A value out of range is refused."""

    days: int

    def __post_init__(self) -> None:
        if not 1 <= self.days <= MAX_DAYS:
            raise BadMessage(
                gettext("A move may take from 1 to %(max_days)s days.", max_days=MAX_DAYS), "days"
            )

    @property
    def initial(self) -> int:
        return self.days * DAY_SECONDS

    @property
    def increment(self) -> int:
        return 0

    @property
    def speed(self) -> Speed:
        return "daily"

    def __str__(self) -> str:
        return ngettext("%(count)s day a move", "%(count)s days a move", self.days)
