"""Limits on making players and guessing passwords. Each leaves room for a school on one address."""

from collections.abc import Mapping
from typing import Any

from axes.models import AccessAttempt
from django.http import HttpRequest

from chessdada.live.process.serving import Process, Service, process_of
from chessdada.live.rate_limiters import HourlyLimit, address_of
from chessdada.words import Number, gettext, gettext_lazy

NEW_PLAYERS_PER_HOUR = 2000
RESETS_PER_HOUR = 200
LOCKED_OUT = gettext_lazy("After 10 wrong passwords for one name, you have to wait 15 minutes.")


class AddressLimits(Service):
    def __init__(self, process: Process) -> None:
        super().__init__(process)
        self.players = HourlyLimit(
            NEW_PLAYERS_PER_HOUR,
            gettext(
                "At most %(new_players_per_hour)s new players an hour can be made from one "
                "network address.",
                new_players_per_hour=Number(NEW_PLAYERS_PER_HOUR),
            ),
        )
        self.resets = HourlyLimit(
            RESETS_PER_HOUR,
            gettext(
                "At most %(resets_per_hour)s password resets an hour can be asked for from one "
                "network address.",
                resets_per_hour=RESETS_PER_HOUR,
            ),
        )


def count_new_player(request: HttpRequest) -> None:
    process = process_of(request)
    process[AddressLimits].players.spend(address(request), process.clock.now())


def count_password_reset(request: HttpRequest) -> None:
    process = process_of(request)
    process[AddressLimits].resets.spend(address(request), process.clock.now())


def forget_failed_sign_ins(name: str) -> None:
    """End a lock-out, since whoever needed a new password has often used up their tries."""
    AccessAttempt.objects.filter(username=as_counted(name)).delete()


def address(request: HttpRequest) -> str:
    """Return the client's address. The server has already applied a known proxy's header."""
    return address_of(request.META.get("REMOTE_ADDR", ""))


def name_tried(request: HttpRequest, credentials: Mapping[str, Any] | None) -> str:
    """Return the name for django-axes to count by."""
    return as_counted(str((credentials or {}).get("username", "")))


def as_counted(name: str) -> str:
    """Return a name as its failed sign-ins are stored, which is the same in any letter case."""
    return name.strip().lower()[:40]
