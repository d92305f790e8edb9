"""The services that deliver stored notifications: to open sockets, and by email."""

from collections.abc import Callable, Collection

from django.conf import settings
from django.db import transaction
from django.db.models import Count, QuerySet

from chessdada.emails import links, outbox
from chessdada.live.feed.change_feed import ChangeFeed
from chessdada.live.feed.query_cache import QueryCache
from chessdada.live.process.serving import Process, Service
from chessdada.live.sockets.connection import Connection, player_group
from chessdada.live.sockets.messages import Message
from chessdada.notifications.models import Notification, unread_kinds
from chessdada.notifications.schemas import text_of
from chessdada.notifications.telling import NOTIFICATIONS
from chessdada.players.groups import visibility
from chessdada.players.models import Player
from chessdada.players.names.shown_names import ShownNames, read_namesakes
from chessdada.players.topics import NAMES
from chessdada.web import scopes
from chessdada.web.viewer import Viewer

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
        for player in players:
            theirs = hub.followers(player_group(player))
            allowed = [each for each in theirs if each.may(scopes.TO_SEE_INVITATIONS)]
            hub.send(allowed, NotificationsChanged(unread.get(player, 0)))


def _news(
    players: Collection[int], new: list[str], now: int, cache: QueryCache
) -> tuple[dict[int, int], list[tuple[int, str]]]:
    """Return each player's count of unread notifications, and the words of any that interrupt."""
    unread = Notification.objects.unread(*players)
    urgent = Notification.objects.filter(id__in=new, interrupts=True).order_by("id")
    rows = list(urgent.select_related("other"))
    viewers = visibility.viewers({row.player_id for row in rows}) if rows else {}
    namesakes = cache.get(NAMES(), read_namesakes) if rows else {}
    warnings = [
        (row.player_id, text_of(row, now, ShownNames(viewers[row.player_id], namesakes)))
        for row in rows
    ]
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
    if Notification.objects.filter(id=row.id).exclude(email_subject="").update(email_subject=""):
        context = {
            "text": text_of(row, now, ShownNames(Viewer())),  # An email has only handles.
            "link": settings.PUBLIC_URL + row.url,
            "stop": links.to_turn_off(row.player_id),
        }
        outbox.add(
            row.player, row.about, row.email_subject, "notifications/email.txt", context, now
        )
