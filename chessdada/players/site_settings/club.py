"""The club's switches: who may become a guest, register or start a game."""

from chessdada.players.models import Club, Player
from chessdada.refusal import Code, Refusal
from chessdada.words import gettext, gettext_lazy

NO_GUESTS = gettext_lazy("Guests cannot play on this site. Playing needs an account.")
NO_REGISTERING = gettext_lazy(
    "Accounts on this site are made by its admins. Ask one of them for yours."
)
SHUT_OUT = gettext_lazy(
    "This site is now for its members. Ask one of its organisers to let you in."
)


def check_guests() -> None:
    if not Club.current().admits_guests:
        raise Refusal(Code.FORBIDDEN, NO_GUESTS)


def check_self_registration() -> None:
    if not Club.current().admits_registering:
        raise Refusal(Code.FORBIDDEN, NO_REGISTERING)


def check_may_start_a_game(player: Player) -> None:
    if not player.is_active:  # Their sockets can outlast the suspension by a second.
        raise Refusal(Code.FORBIDDEN, gettext("Your account is suspended."))
    if player.shut_out:
        raise Refusal(Code.FORBIDDEN, SHUT_OUT)
    if player.guest:
        check_guests()
