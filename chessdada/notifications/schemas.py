"""Notifications as their readers see them."""

from dataclasses import dataclass
from datetime import datetime

from chessdada.notifications import models
from chessdada.web.days import time_in_words


@dataclass(frozen=True)
class Notification:
    id: int
    kind: str
    text: str
    url: str
    at: datetime
    read: bool


def notification(row: models.Notification, now: int) -> Notification:
    return Notification(row.id, row.kind, text_of(row, now), row.url, row.at, row.read)


def text_of(row: models.Notification, now: int) -> str:
    """Return a notification's words. A name is put in only now, since it can change."""
    text = row.text.replace("{other}", row.other.username) if row.other else row.text
    return text.replace("{time_left}", time_in_words(row.deadline - now)) if row.deadline else text
