"""Puts the time zone, language and mail server that an admin has stored into Django's settings.

All other code then reads them as if they came from the environment. A variable that is set in the
environment wins over what is stored.
"""

from typing import Any

from django.conf import settings
from django.utils import timezone

from chessdada.live.feed.change_feed import ChangeFeed
from chessdada.live.process.serving import Process, Service
from chessdada.players.models import Club, MailServer
from chessdada.players.topics import SETTINGS
from chessdada.web import languages

_replaced: dict[str, Any] = {}  # the settings as they were before a stored value took their place


class StoredSettings(Service):
    def __init__(self, process: Process, feed: ChangeFeed) -> None:
        super().__init__(process)
        feed.subscribe(SETTINGS, lambda _: self.start())

    async def start(self) -> None:
        await self.process.database.read(apply)

    async def stop(self) -> None:
        _put_in_force({})

    async def read_all_again(self) -> bool:
        await self.start()
        return False


def apply(**_: object) -> None:
    """Read the stored settings, and use them in this process from now on.

    This also receives `site_opened`.
    """
    club, stored = Club.current(), {}
    if languages.is_offered(club.language):
        stored["SITE_LANGUAGE"] = club.language
    if not settings.TIME_ZONE_IS_FIXED and club.time_zone:
        stored["TIME_ZONE"] = club.time_zone
    if not settings.MAIL_SERVER_IS_FIXED and (server := MailServer.objects.first()):
        stored |= _mail_settings(server)
    _put_in_force(stored)


def _mail_settings(server: MailServer) -> dict[str, Any]:
    return {
        "EMAIL_HOST": server.host,
        "EMAIL_PORT": server.port,
        "EMAIL_HOST_USER": server.user,
        "EMAIL_HOST_PASSWORD": server.password,
        "EMAIL_USE_TLS": server.security == MailServer.Security.STARTTLS,
        "EMAIL_USE_SSL": server.security == MailServer.Security.TLS,
        "DEFAULT_FROM_EMAIL": settings.FIXED_SENDER or server.sender,
        "STORED_URL": server.site_address,
        "SENDS_EMAIL": True,  # This comes last, so that no email is sent with half of the others.
    }


def _put_in_force(stored: dict[str, Any]) -> None:
    for name in reversed([name for name in _replaced if name not in stored]):
        setattr(settings, name, _replaced.pop(name))
    for name, value in stored.items():
        _replaced.setdefault(name, getattr(settings, name))
        setattr(settings, name, value)
    if str(timezone.get_default_timezone()) != settings.TIME_ZONE:
        timezone.get_default_timezone.cache_clear()  # type: ignore[attr-defined]
