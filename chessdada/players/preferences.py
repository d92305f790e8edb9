"""How a player likes the pages and the board. A visitor's choices are kept in a cookie."""

from typing import Annotated, Any, Literal
from urllib.parse import unquote

import msgspec
from django.db import transaction
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from chessdada.live.process.database import DATABASE_ERRORS
from chessdada.players.models import Player

COOKIE = "preferences"

Theme = Literal["system", "light", "dark"]
BoardColors = Literal["wood", "green", "blue", "slate", "plum"]
Pieces = Literal["classic", "celtic", "fantasy", "spatial"]
BoardSize = Annotated[int, msgspec.Meta(ge=50, le=100)]  # in hundredths of the largest that fits


class Preferences(msgspec.Struct, frozen=True):
    theme: Theme = "system"
    board: BoardColors = "wood"
    pieces: Pieces = "classic"
    board_size: BoardSize = 100
    sound: bool = True
    premoves: bool = True
    always_queen: bool = False
    confirm_moves: bool = False
    legal_moves: bool = True
    hides_ratings: bool = False
    figurines: bool = False


def of(request: HttpRequest) -> Preferences:
    """Return the preferences for a page. A player's own choices overrule any in the cookie."""
    user = request.user
    try:
        chosen = user.preferences if isinstance(user, Player) else {}
    except DATABASE_ERRORS:  # A page that needs no database must not fail for want of its colours.
        chosen = {}
    return msgspec.structs.replace(_in_cookie(request), **chosen)


def for_pages(request: HttpRequest) -> dict[str, object]:
    return {"preferences": SimpleLazyObject(lambda: msgspec.structs.asdict(of(request)))}


@transaction.atomic
def choose(id: int, choices: dict[str, Any]) -> None:
    """Store some of a player's preferences, and keep the others."""
    chosen = Player.objects.lock(id)[id].preferences | choices
    Player.objects.filter(id=id).update(preferences=chosen)


def _in_cookie(request: HttpRequest) -> Preferences:
    try:
        return msgspec.json.decode(unquote(request.COOKIES.get(COOKIE, "{}")), type=Preferences)
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        return Preferences()
