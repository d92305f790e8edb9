"""What a personal token may be used for. A sign-in may do everything."""

from enum import StrEnum
from typing import NamedTuple

from chessdada.refusal import Code, Refusal


class Scope(StrEnum):
    BOARD_PLAY = "board:play"
    BOT_PLAY = "bot:play"
    CHALLENGE_READ = "challenge:read"
    CHALLENGE_WRITE = "challenge:write"


# What something needs: any one of these scopes will do.
Needs = frozenset[Scope]

TO_PLAY = Needs({Scope.BOARD_PLAY, Scope.BOT_PLAY})
TO_INVITE = TO_PLAY | {Scope.CHALLENGE_WRITE}
TO_SEE_INVITATIONS = TO_PLAY | {Scope.CHALLENGE_READ}
A_SIGN_IN = Needs()
ANY_TOKEN = Needs(Scope)
NOTHING = None  # not even a player


class Caller(NamedTuple):
    player: int
    credential: str  # what they were known by, so that it can be checked again
    scopes: frozenset[Scope] | None = None  # a personal token's

    def may(self, needs: Needs) -> bool:
        return self.scopes is None or not self.scopes.isdisjoint(needs)

    def check(self, needs: Needs) -> None:
        if not self.may(needs):
            missing = f"a token with {' or '.join(sorted(needs))}" if needs else "a sign-in"
            raise Refusal(Code.FORBIDDEN, f"This token may not do that. It needs {missing}.")
