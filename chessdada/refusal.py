"""The one way in which any layer says no to a caller."""

from enum import StrEnum, auto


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

    def __init__(self, code: Code, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.field = field


class BadMessage(Refusal):
    """Input that cannot be used, whoever sends it and whenever."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(Code.BAD_MESSAGE, message, field)


class Unavailable(Refusal):
    """The server cannot store anything just now."""

    def __init__(
        self, message: str = "The server cannot save just now. Try again shortly."
    ) -> None:
        super().__init__(Code.UNAVAILABLE, message)


class Busy(Refusal):
    """A request was turned away unread because of a crowd. The same one may be sent again."""

    RETRY_AFTER_SECONDS = 5


class NotSignedIn(Refusal):
    def __init__(self, message: str = "Sign in or play as a guest first.") -> None:
        super().__init__(Code.NOT_SIGNED_IN, message)
