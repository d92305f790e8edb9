"""The services that deliver stored notifications: to open sockets, and by email."""

from collections.abc import Callable, Collection

from django.conf import settings
from django.db import transaction
from django.db.models import Count, QuerySet
from django.utils import translation

from chessdada.emails import links, outbox
from chessdada.live.feed.change_feed import ChangeFeed
from chessdada.live.feed.query_cache import QueryCache
from chessdada.live.process.serving import Process, Service
from chessdada.live.sockets.connection import Connection, player_group
from chessdada.live.sockets.messages import Message
from chessdada.notifications import choices
from chessdada.notifications.models import Notification, unread_kinds
from chessdada.notifications.schemas import DeviceMessage, device_message, text_of
from chessdada.notifications.telling import NOTIFICATIONS
from chessdada.players import mail
from chessdada.players.groups import visibility
from chessdada.players.models import Club, Player
from chessdada.players.names.shown_names import ShownNames, read_namesakes
from chessdada.players.topics import NAMES
from chessdada.web import scopes
from chessdada.web.viewer import Viewer
from chessdada.words import translated

EMAILS_A_SECOND = 50


class NotificationsChanged(Message, tag="notifications.changed"):
    unread: int


class Warning(Message, tag="warning"):
    message: str


class SocketTransport(Service):
    def __init__(self, process: Process, feed: ChangeFeed, cache: QueryCache) -> None:
        super().__init__(process)
        self._cache = cache
        feed.subscribe(NOTIFICATIONS, self._deliver)

    async def hello_fields(self, connection: Connection) -> dict[str, object]:
        """Count the unread ones, since some may have come while the page had no socket."""
        if (player := connection.player) is None or not connection.may(scopes.TO_SEE_INVITATIONS):
            return {"unread": 0}
        read = self.process.database.read
        kinds = await read(self._cache.get, NOTIFICATIONS(player), unread_kinds, player)
        return {"unread": len(kinds)}

    async def _deliver(self, keys: set[str]) -> None:
        hub, pairs = self.process.hub, (key.split("/") for key in keys)
        here = [
            (int(player), id) for player, id in pairs if hub.followers(player_group(int(player)))
        ]
        if not here:
            return
        players, new = {player for player, _ in here}, [id for _, id in here if id]
        now = self.process.clock.now()
        unread, warnings = await self.process.database.read(_news, players, new, now, self._cache)
        for player, text in warnings:
            hub.tell(player_group(player), Warning(text))
        await self._show_on_devices(players, new, now)
        for player in players:
            theirs = hub.followers(player_group(player))
            allowed = [each for each in theirs if each.may(scopes.TO_SEE_INVITATIONS)]
            hub.send(allowed, NotificationsChanged(unread.get(player, 0)))

    async def _show_on_devices(self, players: set[int], new: list[str], now: int) -> None:
        """Give the new notifications to the tabs of the players who are looking at none."""
        hub = self.process.hub
        tabs = {player: list(hub.followers(player_group(player))) for player in players}
        away = [id for id, theirs in tabs.items() if theirs and all(tab.is_away for tab in theirs)]
        if away and new:
            for player, message in await self.process.database.read(_for_devices, away, new, now):
                hub.send([tab for tab in tabs[player] if tab.api_client is None], message)


def _for_devices(players: list[int], new: list[str], now: int) -> list[tuple[int, DeviceMessage]]:
    """Return the latest message of each topic that a player's choices would let a push have."""
    chosen, club = choices.of(players), Club.current()
    rows = (
        Notification.objects.unread(*players).filter(id__in=new).select_related("player", "other")
    )
    return [
        (row.player_id, device_message(row, club, now))
        for row in {(row.player_id, row.topic): row for row in rows.order_by("id")}.values()
        if choices.wants_push(chosen[row.player_id], row.kind)
        and not choices.quiet_until(chosen[row.player_id], row.kind, now)
    ]


def _news(
    players: Collection[int], new: list[str], now: int, cache: QueryCache
) -> tuple[dict[int, int], list[tuple[int, str]]]:
    """Return each player's count of unread notifications, and the words of any that interrupt."""
    unread = Notification.objects.unread(*players)
    urgent = Notification.objects.filter(id__in=new, interrupts=True).order_by("id")
    rows = list(urgent.select_related("player", "other"))
    viewers = visibility.viewers({row.player_id for row in rows}) if rows else {}
    namesakes = cache.get(NAMES(), read_namesakes) if rows else {}
    warnings = []
    for row in rows:
        with translation.override(row.player.reading_language):
            names = ShownNames(viewers[row.player_id], namesakes)
            warnings.append((row.player_id, text_of(row, now, names)))
    return dict(unread.values_list("player").annotate(Count("id"))), warnings


class EmailTransport(Service):
    """Queues each email once it can reach its player, and they are away if it asks for that."""

    def __init__(self, process: Process, online: Callable[[int], QuerySet[Player]]) -> None:
        """`online` gives the players who are on the site at a moment."""
        super().__init__(process)
        self._online = online

    async def every_second(self) -> None:
        database, now = self.process.database, self.process.clock.now()
        for row in await database.read(self._due, now) if settings.SENDS_EMAIL else ():
            await database.write(_queue, row, now)

    def _due(self, now: int) -> list[Notification]:
        waiting = Notification.objects.exclude(email_subject="")
        if not waiting.exists():  # This is far cheaper to build than the whole query.
            return []
        reachable = waiting.filter(player__in=outbox.subscribers().values("player"))
        due = reachable.exclude(email_only_if_away=True, player__in=self._online(now).values("id"))
        return list(due.select_related("player", "other").order_by("id")[:EMAILS_A_SECOND])


@transaction.atomic
def _queue(row: Notification, now: int) -> None:
    """Queue a notification's email, unless another process has just done so."""
    unqueued = Notification.objects.filter(id=row.id).exclude(email_subject="")
    # An import can bring hundreds that are about nothing in particular, and one a day is enough.
    is_a_repeat = not row.about and outbox.count_of_last_day(row.player_id, row.topic, now)
    if not unqueued.update(email_subject="") or is_a_repeat:
        return
    with translation.override(row.player.reading_language):
        context = {
            "text": text_of(row, now, ShownNames(Viewer())),  # An email has only handles.
            "link": mail.site_address() + row.url,
            "stop": links.to_turn_off(row.player_id),
        }
    subject = translated(row.email_subject)
    outbox.add(row.player, row.topic, subject, "notifications/email.txt", context, now)
