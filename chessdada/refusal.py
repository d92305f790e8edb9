"""The one way in which any layer says no to a caller."""

from enum import StrEnum, auto

from chessdada.words import Text, gettext, restated


class Code(StrEnum):
    ALREADY_PLAYING = auto()
    BAD_MESSAGE = auto()
    FORBIDDEN = auto()
    GAME_OVER = auto()
    HOST_AWAY = auto()
    ILLEGAL_MOVE = auto()
    MUTED = auto()
    NAME_TAKEN = auto()
    NO_PAIRING = auto()
    NOT_FOUND = auto()
    NOT_NOW = auto()
    NOT_SIGNED_IN = auto()
    NOT_YOUR_TURN = auto()
    OUT_OF_RANGE = auto()
    RATE_LIMITED = auto()
    TABLE_TAKEN = auto()
    TOO_LARGE = auto()
    TOO_SOON = auto()
    UNAVAILABLE = auto()
    UNRATED = auto()
    WRONG_PLY = auto()


class Refusal(Exception):
    """A request that changed nothing: a code for programs, and a sentence for people."""

    def __init__(self, code: Code, message: Text, field: str | None = None) -> None:
        super().__init__(str(message))
        self.code = code
        self.field = field

    @property
    def message(self) -> str:
        """The sentence in the active language, on whichever thread the refusal was raised."""
        return restated(self.args[0])


class BadMessage(Refusal):
    """Input that cannot be used, whoever sends it and whenever."""

    def __init__(self, message: Text, field: str | None = None) -> None:
        super().__init__(Code.BAD_MESSAGE, message, field)


class Unavailable(Refusal):
    """The server cannot store anything just now."""

    def __init__(self, message: Text = "") -> None:
        usual = gettext("The server cannot save anything right now. Try again in a moment.")
        super().__init__(Code.UNAVAILABLE, message or usual)


class Busy(Refusal):
    """A request was turned away unread because of a crowd. The same one may be sent again."""

    RETRY_AFTER_SECONDS = 5


class NotSignedIn(Refusal):
    def __init__(self, message: Text = "") -> None:
        usual = gettext("Sign in or play as a guest first.")
        super().__init__(Code.NOT_SIGNED_IN, message or usual)
