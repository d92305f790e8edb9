"""Defines what a personal token may be used for. A sign-in may do everything."""

from enum import StrEnum
from typing import NamedTuple

from chessdada.refusal import Code, Refusal


class Scope(StrEnum):
    """A permission that a personal token can have. The names are Lichess's."""

    BOARD_PLAY = "board:play"
    BOT_PLAY = "bot:play"
    CHALLENGE_READ = "challenge:read"
    CHALLENGE_WRITE = "challenge:write"


# The scopes that an action accepts. A token needs any one of them.
Needs = frozenset[Scope]

TO_PLAY = Needs({Scope.BOARD_PLAY, Scope.BOT_PLAY})
TO_INVITE = TO_PLAY | {Scope.CHALLENGE_WRITE}
TO_SEE_INVITATIONS = TO_PLAY | {Scope.CHALLENGE_READ}
SIGN_IN_ONLY = Needs()
ANY_TOKEN = Needs(Scope)
PUBLIC = None  # A visitor may do it.


class Caller(NamedTuple):
    """The player behind a request or a socket, and what their credential allows."""

    player: int
    credential: str  # It is kept so that it can be checked again.
    scopes: frozenset[Scope] | None = None  # Only a personal token has these.

    def may(self, needs: Needs) -> bool:
        """Return whether this is a sign-in, or a token with one of the scopes in `needs`."""
        return self.scopes is None or not self.scopes.isdisjoint(needs)

    def check(self, needs: Needs) -> None:
        """Raise a `Refusal` that names what is missing, unless the caller `may`."""
        if not self.may(needs):
            missing = f"a token with {' or '.join(sorted(needs))}" if needs else "a sign-in"
            raise Refusal(Code.FORBIDDEN, f"This token may not do that. It needs {missing}.")
