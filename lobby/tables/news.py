"""Tells a player of an invitation and of its end, and a host that their offer was declined."""

from django.urls import reverse

from chessdada.emails import outbox
from chessdada.notifications import telling
from chessdada.notifications.models import OTHER
from chessdada.notifications.telling import Event
from chessdada.words import gettext
from lobby.models import Table


def tell_invited(table: Table, invited: int, now: int) -> None:
    """Only a daily game can wait for an email, and a host causes at most one of them a day."""
    about = _about(table.host_id, invited, table.days)
    is_emailed = table.days and not outbox.count_of_last_day(invited, about, now)
    event = Event(
        "daily_offer" if table.days else "invitation",
        _invitation(table),
        table.get_absolute_url(),
        about,
        table.host_id,
        email_subject=gettext("You are offered a game") if is_emailed else "",
    )
    telling.notify(invited, event)


def _invitation(table: Table) -> str:
    time = table.time_control
    if table.days and table.rated:
        return gettext("%(other)s offers you a rated game of %(time)s.", other=OTHER, time=time)
    if table.days:
        return gettext("%(other)s offers you an unrated game of %(time)s.", other=OTHER, time=time)
    if table.rated:
        return gettext("%(other)s invites you to a rated game of %(time)s.", other=OTHER, time=time)
    return gettext("%(other)s invites you to an unrated game of %(time)s.", other=OTHER, time=time)


def tell_declined(table: Table, invited: int) -> None:
    text = gettext("%(other)s declined your offer of a daily game.", other=OTHER)
    about = f"declined:{invited}"
    telling.notify(table.host_id, Event("daily_declined", text, reverse("daily"), about, invited))


def close(host: int, invited: int, days: int | None) -> None:
    text = gettext("%(other)s invited you to a game. That invitation has closed.", other=OTHER)
    if days:
        text = gettext("%(other)s offered you a daily game. That offer has closed.", other=OTHER)
    telling.close(_about(host, invited, days), invited, text)


def close_as_accepted(table: Table, invited: int) -> None:
    text = gettext("You accepted a game with %(other)s.", other=OTHER)
    telling.close(_about(table.host_id, invited, table.days), invited, text)


def _about(host: int, invited: int, days: int | None) -> str:
    return f"{'offer' if days else 'invitation'}:{host}:{invited}"
