"""Notifications as their readers see them."""

from dataclasses import dataclass
from datetime import datetime

from django.utils import translation

from chessdada.live.sockets.messages import Message
from chessdada.notifications import models
from chessdada.notifications.kinds import CATEGORY_OF
from chessdada.players.models import Club
from chessdada.players.names.shown_names import ShownNames
from chessdada.web.days import time_in_words
from chessdada.web.viewer import Viewer
from chessdada.words import fixed, from_json

ICON_SIZE = 192


@dataclass(frozen=True)
class Notification:
    id: int
    kind: str
    text: str
    url: str
    at: datetime
    read: bool


class DeviceMessage(Message, tag="notification.show"):
    """What a device shows, from a push or a hidden tab. A locked phone may show it to anyone."""

    id: int
    kind: str
    topic: str
    title: str
    text: str
    url: str
    icon: str
    any_page: bool  # Any of the site's tabs will do, in place of the one at `url`.


def device_message(row: models.Notification, club: Club, now: int) -> DeviceMessage:
    category = CATEGORY_OF[row.kind]
    with translation.override(row.player.reading_language):
        text = fixed(category.push_text) or text_of(row, now, ShownNames(Viewer()))  # only handles
    icon = club.icon_url(ICON_SIZE)
    return DeviceMessage(
        row.id, row.kind, row.topic, club.name, text, row.url, icon, category.is_awaited
    )


def notification(row: models.Notification, now: int, names: ShownNames) -> Notification:
    return Notification(row.id, row.kind, text_of(row, now, names), row.url, row.at, row.read)


def text_of(row: models.Notification, now: int, names: ShownNames) -> str:
    """Return a notification's words in the active language, with the name that is right now."""
    text: str = from_json(row.phrase or row.text)
    if row.deadline:
        text = text.replace(models.TIME_LEFT, time_in_words(row.deadline - now))
    return text.replace(models.OTHER, names.of(row.other)) if row.other else fixed(text)
