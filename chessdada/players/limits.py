"""Limits on making players and guessing passwords. Each leaves room for a school on one address."""

from collections.abc import Mapping
from typing import Any

from axes.models import AccessAttempt
from django.http import HttpRequest

from chessdada.live.limits import HourlyLimit, address_of
from chessdada.live.process import Process, Service

NEW_PLAYERS_PER_HOUR = 2000
RESETS_PER_HOUR = 200
LOCKED_OUT = "After 10 failed sign-ins with one name, there is a wait of 15 minutes."


class AddressLimits(Service):
    def __init__(self, process: Process) -> None:
        super().__init__(process)
        self.players = HourlyLimit(
            NEW_PLAYERS_PER_HOUR,
            f"One address may make {NEW_PLAYERS_PER_HOUR:,} new players an hour.",
        )
        self.resets = HourlyLimit(
            RESETS_PER_HOUR, f"One address may ask for {RESETS_PER_HOUR} password resets an hour."
        )


def count_new_player(request: HttpRequest) -> None:
    process = Process.running()
    process[AddressLimits].players.spend(address(request), process.clock.now())


def count_password_reset(request: HttpRequest) -> None:
    process = Process.running()
    process[AddressLimits].resets.spend(address(request), process.clock.now())


def forget_failed_sign_ins(name: str) -> None:
    """Whoever needed a new password has often used up their tries on the old one."""
    AccessAttempt.objects.filter(username=name.lower()).delete()


def address(request: HttpRequest) -> str:
    """The server has already put a configured proxy's forwarded address in its place."""
    return address_of(request.META.get("REMOTE_ADDR", ""))


def name_tried(request: HttpRequest, credentials: Mapping[str, Any] | None) -> str:
    """For django-axes, which would otherwise count each spelling of a name apart."""
    return str((credentials or {}).get("username", "")).strip().lower()[:40]
