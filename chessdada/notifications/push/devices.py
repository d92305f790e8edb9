"""Adds and removes the browsers that get a player's pushes. Each lasts as long as its sign-in."""

import re
from fnmatch import fnmatchcase

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest

from chessdada.notifications.models import Device
from chessdada.players.models import Player
from chessdada.players.sign_in import credentials, tokens
from chessdada.refusal import BadMessage, Code, Refusal
from chessdada.words import gettext

MAX_DEVICES = 10  # A further one replaces the oldest.
# This is stricter than a URL parser, so that no two parsers can disagree about the host.
_ENDPOINT = re.compile(r"https://(?P<host>[a-z0-9.-]+)(:(?P<port>[0-9]{1,5}))?/[!-\[\]-~]*")


def is_allowed(endpoint: str) -> bool:
    """Say whether an address belongs to one of the push services that the site may call."""
    if not (parts := _ENDPOINT.fullmatch(endpoint)):
        return False
    forms = (parts["host"], f"{parts['host']}:{parts['port'] or 443}")
    return any(fnmatchcase(form, allowed) for allowed in settings.PUSH_HOSTS for form in forms)


def is_offered(request: HttpRequest) -> bool:
    """Say whether a browser may subscribe. On a shared computer, the next person would be told."""
    return bool(settings.PUSH_HOSTS) and not request.session.get_expire_at_browser_close()


@transaction.atomic
def add(request: HttpRequest, player: Player, endpoint: str, p256dh: str, auth: str) -> None:
    """Send a player's pushes to a browser, in place of whoever had it before."""
    if not is_allowed(endpoint):
        message = "The endpoint must be an HTTPS address of a browser's push service."
        raise BadMessage(message, "endpoint")
    if not is_offered(request):
        raise Refusal(
            Code.FORBIDDEN, gettext("A shared computer cannot be sent your notifications.")
        )
    token = tokens.of_request(request)
    Player.objects.lock(player.id)
    Device.objects.filter(endpoint=endpoint).exclude(player=player).delete()
    fields = {"player": player, "p256dh": p256dh, "auth": auth, "token": token}
    fields["session_key"] = "" if token else request.session.session_key
    Device.objects.update_or_create(endpoint=endpoint, defaults=fields)
    newest_first = Device.objects.filter(player=player).order_by("-id").values_list("id", flat=True)
    Device.objects.filter(id__in=list(newest_first[MAX_DEVICES:])).delete()


def remove(player: Player, endpoint: str) -> None:
    if _ENDPOINT.fullmatch(endpoint):
        Device.objects.filter(player=player, endpoint=endpoint).delete()


def is_signed_in(device: Device) -> bool:
    """Say whether a device's sign-in still stands. It can end unseen, as by a new password."""
    if device.token_id:  # Deleting a token deletes its devices.
        return device.player.is_active
    return credentials.holder_of(credentials.SESSION + device.session_key) == device.player_id


def on_sign_out(request: HttpRequest, user: Player | None, **_: object) -> None:
    """Remove the device of a browser that signs out. This receives `user_logged_out`."""
    token = tokens.of_request(request)
    if user and (key := token.session_key if token else request.session.session_key):
        Device.objects.filter(player=user, session_key=key).delete()
