"""Notifications as their readers see them."""

from dataclasses import dataclass
from datetime import datetime

from chessdada.notifications import models
from chessdada.players.names.shown_names import ShownNames
from chessdada.web.days import time_in_words


@dataclass(frozen=True)
class Notification:
    id: int
    kind: str
    text: str
    url: str
    at: datetime
    read: bool


def notification(row: models.Notification, now: int, names: ShownNames) -> Notification:
    return Notification(row.id, row.kind, text_of(row, now, names), row.url, row.at, row.read)


def text_of(row: models.Notification, now: int, names: ShownNames) -> str:
    """Return a notification's words. A name is put in only now, since it can change."""
    text = row.text
    if row.deadline:
        text = text.replace("{time_left}", time_in_words(row.deadline - now))
    return text.replace("{other}", names.of(row.other)) if row.other else text
