"""The club's switches: who is let in, and what pages may offer."""

from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from chessdada.live.database import DATABASE_ERRORS
from chessdada.players.models import Club, Player
from chessdada.players.visibility import club_of, viewer
from chessdada.refusal import Code, Refusal

NO_GUESTS = "Guests cannot play on this site. Playing needs an account."
NO_REGISTERING = "Accounts on this site are made by its admins. Ask one of them for yours."
SHUT_OUT = "This site is now for its members. Ask one of its organisers to let you in."


def check_guests() -> None:
    if not Club.current().admits_guests:
        raise Refusal(Code.FORBIDDEN, NO_GUESTS)


def check_self_registration() -> None:
    if not Club.current().admits_registering:
        raise Refusal(Code.FORBIDDEN, NO_REGISTERING)


def check_may_start_a_game(player: Player) -> None:
    if not player.is_active:  # Their sockets can outlast the suspension by a second.
        raise Refusal(Code.FORBIDDEN, "Your account is suspended.")
    if player.shut_out:
        raise Refusal(Code.FORBIDDEN, SHUT_OUT)
    if player.guest:
        check_guests()


def may_have_tokens(player: Player) -> bool:
    """Say whether a player may make personal tokens, and turn their account into a bot."""
    if player.is_stranger:
        return False
    club = Club.current()
    return club.member_tokens or player.is_staff or viewer(player.id, club).is_organiser


def check_may_have_tokens(player: Player) -> None:
    if not may_have_tokens(player):
        who = "a registered member" if player.is_stranger else "an organiser"
        raise Refusal(Code.FORBIDDEN, f"On this site, only {who} can have tokens or a bot.")


def for_pages(request: HttpRequest) -> dict[str, object]:
    """Give templates the club's settings. This is a context processor."""
    return {"club": SimpleLazyObject(lambda: _current_or_default(request))}


def _current_or_default(request: HttpRequest) -> Club:
    try:
        return club_of(request)
    except DATABASE_ERRORS:  # A page that needs no database must not fail for want of its heading.
        return Club()
