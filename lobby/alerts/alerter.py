"""Sends the alerts for a table that has waited, and takes them back when it no longer waits."""

from django.db import transaction
from django.db.models import F, OuterRef, Q, QuerySet

from chessdada.live.feed.changes import publish
from chessdada.live.process.serving import Service
from chessdada.notifications import reach, telling
from chessdada.notifications.telling import Event
from chessdada.players.groups import visibility
from chessdada.players.models import Player
from chessdada.words import gettext
from lobby.alerts import choosing
from lobby.alerts.choosing import Candidate
from lobby.models import AlertWish, Presence, Table
from lobby.models.seats import Tables
from lobby.moderation import blocks
from lobby.topics import SEAT

KIND = "game_wanted"
TABLES_A_SECOND = 5
MAX_CANDIDATES = 500


class Alerter(Service):
    async def every_second(self) -> None:
        database, now = self.process.database, self.process.clock.now()
        due, has_stale = await database.read_long(_work, now)
        if has_stale:
            await database.write(withdraw_stale)
        for id in due:
            await database.write(alert, id, await database.read_long(_chosen, id, now), now)


def _work(now: int) -> tuple[list[str], bool]:
    """Return the tables whose alerts are due, and whether any alerts are to be taken back."""
    due = Table.objects.filter(alert_at__lte=now, game=None)
    if due.exists():  # This is far cheaper to build than the whole query.
        is_connected = Q(host__in=Presence.objects.connected().values("player"))
        due = due.filter(is_connected | Tables.host_has_a_device()).order_by("alert_at")
        return list(due.values_list("id", flat=True)[:TABLES_A_SECOND]), _STALE.exists()
    return [], _STALE.exists()


def _chosen(id: str, now: int) -> list[int]:
    table = Table.objects.filter(id=id).select_related("host", "room").first()
    if table is None:
        return []
    rows = _fitting(table).values_list("player", "player__rating", "told_at")
    candidates = [Candidate(*row) for row in rows[:MAX_CANDIDATES] if table.admits(row[1])]
    ids = {each.player for each in candidates}
    if group := table.room.group_id:
        viewers = visibility.viewers(ids)
        ids = {id for id in ids if viewers[id].sees_group(group)}
    tabs = list(Presence.objects.connected().filter(player__in=ids).values_list("player", "away"))
    looking = {player for player, away in tabs if not away}
    reached = looking | reach.reached_now(ids, KIND, now, with_a_tab={player for player, _ in tabs})
    return choosing.choose(
        (each for each in candidates if each.player in reached), table.host.rating, now
    )


def _fitting(table: Table) -> QuerySet[AlertWish]:
    """Return the wishes of the members who could sit down at a table, least lately told first."""
    return AlertWish.objects.filter(
        ~blocks.exist_between(table.host_id, OuterRef("player")),
        speeds__contains=table.time_control.speed,
        player__is_active=True,
        player__shut_out=False,
        player__bot=False,
        player__seat=None,
    ).order_by(F("told_at").asc(nulls_first=True))


@transaction.atomic
def alert(id: str, players: list[int], now: int) -> None:
    """Tell some members of a table, unless another process has just done so."""
    waiting = Table.objects.filter(id=id, game=None, alert_at__isnull=False)
    Player.objects.lock(*waiting.values_list("host", flat=True), *players)
    if (table := waiting.select_related("room", "host").first()) is None:
        return
    wishes = AlertWish.objects.filter(player__in=players)
    rows = wishes.values_list("player", "player__rating", "told_at")
    told = choosing.choose((Candidate(*row) for row in rows), table.host.rating, now)
    wishes.filter(player__in=told).update(told_at=now, told_of=id)
    waiting.update(alert_at=None, members_told=len(told))
    telling.notify_each((player, _event(table)) for player in told)
    publish(SEAT(table.host_id))


def _event(table: Table) -> Event:
    text = gettext(
        "Someone is waiting for an unrated game of %(time_control)s.",
        time_control=table.time_control,
    )
    if table.rated:
        text = gettext(
            "Someone is waiting for a rated game of %(time_control)s.",
            time_control=table.time_control,
        )
    url = table.get_absolute_url()
    if table.queued_at is not None:  # It has no page of its own.
        url = table.room.get_absolute_url()
    return Event(KIND, text, url, _about(table.id), interrupts=True)


@transaction.atomic
def withdraw_stale() -> None:
    for player, table in _STALE.values_list("player", "told_of"):
        telling.withdraw(_about(table), player)
        AlertWish.objects.filter(player=player, told_of=table).update(told_of="")


def _about(table: str) -> str:
    return f"wanted:{table}"


# This is built once, since building a query takes longer than running it.
_STALE = AlertWish.objects.exclude(told_of="").exclude(
    told_of__in=Table.objects.filter(game=None).values("id")
)
