"""Tells a player of an invitation and of its end, and a host that their offer was declined."""

from django.urls import reverse

from chessdada.emails import outbox
from chessdada.notifications import telling
from chessdada.notifications.telling import Event
from lobby.models import Table


def tell_invited(table: Table, invited: int, now: int) -> None:
    """Only a daily game can wait for an email, and a host causes at most one of them a day."""
    about = _about(table.host_id, invited, table.days)
    is_emailed = table.days and not outbox.count_of_last_day(invited, about, now)
    game = f"{'a rated' if table.rated else 'an unrated'} game of {table.time_control}"
    event = Event(
        "daily_offer" if table.days else "invitation",
        f"{{other}} {'offers you' if table.days else 'invites you to'} {game}.",
        table.get_absolute_url(),
        about,
        table.host_id,
        email_subject="You are offered a game" if is_emailed else "",
    )
    telling.notify(invited, event)


def tell_declined(table: Table, invited: int) -> None:
    text, about = "{other} declined your offer of a daily game.", f"declined:{invited}"
    telling.notify(table.host_id, Event("daily_declined", text, reverse("daily"), about, invited))


def close(host: int, invited: int, days: int | None) -> None:
    text = "{other} invited you to a game. That invitation has closed."
    if days:
        text = "{other} offered you a daily game. That offer has closed."
    telling.close(_about(host, invited, days), invited, text)


def _about(host: int, invited: int, days: int | None) -> str:
    return f"{'offer' if days else 'invitation'}:{host}:{invited}"
