"""Tells this process's sockets of each line that is said or deleted, on whichever process."""

import math
from collections.abc import Collection, Iterable
from contextlib import suppress
from typing import NamedTuple

from django.db.models import QuerySet

from chessdada.db.prepared import Prepared, PreparedList
from chessdada.live.batcher import Batcher
from chessdada.live.connection import Connection
from chessdada.live.hub import player_topic
from chessdada.live.messages import frame
from chessdada.live.process import Process, Service
from chessdada.refusal import Unavailable
from games.live.connections import GameConnections
from lobby.chat import lines
from lobby.chat.lines import ANYONE, ChatFilter
from lobby.chat.messages import ChatDeleted, ChatSaid, room_topic
from lobby.models import Line

# Ids are not committed in order, so each look goes back this far. A process that stalls for longer
# loses its sockets.
RECENT = 15_000

Change = tuple[int, bool]  # a line's id, and whether it is deleted


class _News(NamedTuple):
    recent: set[Change]
    untold: list[Line]
    ears: dict[int, ChatFilter]
    newest: int


class ChatBroadcaster(Service):
    def __init__(self, process: Process) -> None:
        super().__init__(process)
        self._told: set[Change] = set()
        self._newest: int | None = None  # the highest id at the last look
        self._looks = Batcher[None, None](self._look)

    async def say(self, speech: lines.Speech) -> None:
        await self.process.database.write(lambda: lines.say(speech, self.process.clock.now()))
        self.hint(None)
        with suppress(Unavailable):  # It is stored, and the next look will tell it.
            await self.every_second()

    def hear(self, detail: None) -> None:
        self.process.spawn(self.every_second())

    async def every_second(self) -> None:
        await self._looks.submit(None)

    async def _look(self, _: object) -> None:
        since = self.process.clock.now() - RECENT
        news = await self.process.database.read(_news, since, self._told)
        self._told, self._newest = news.recent, news.newest
        for line in news.untold:
            self._tell(line, news.ears)

    async def history(self, room: str, game: str | None, player: int | None) -> list[ChatSaid]:
        """Send it before awaiting anything. It leaves out the lines that are still to be told."""
        ear, recent = await self.process.database.read(
            lambda: (lines.ear_of(player), lines.recent(room, game))
        )
        told = math.inf if self._newest is None else self._newest
        return [line for line in recent if line.line <= told and ear.hears(line)]

    def _tell(self, line: Line, ears: dict[int, ChatFilter]) -> None:
        said = lines.said(line)
        hearing = [
            connection
            for connection in self._within_earshot(line)
            if line.deleted or ears.get(connection.player or 0, ANYONE).hears(said)
        ]
        self.process.hub.send(hearing, frame(ChatDeleted(line.id) if line.deleted else said))

    def _within_earshot(self, line: Line) -> Iterable[Connection]:
        hub = self.process.hub
        if line.game is None:
            return hub.followers(room_topic(line.room))
        return (
            *hub.followers(player_topic(line.game.white_id)),
            *hub.followers(player_topic(line.game.black_id)),
            *self.process[GameConnections].spectators.get(line.game.id, ()),
        )


def _news(since: int, told: Collection[Change]) -> _News:
    newest = _newest.first() or 0
    recent = {change for change in _changes(since) if change[0] <= newest}
    ids = [id for id, _ in recent.difference(told)]
    if not ids:
        return _News(recent, [], {}, newest)
    found = Line.objects.filter(id__in=ids).select_related("player", "game").defer("game__final")
    untold = list(found.order_by("id"))
    return _News(recent, untold, lines.ears({line.player_id for line in untold}), newest)


@Prepared
def _newest() -> QuerySet[Line, int]:
    return Line.objects.order_by("-id").values_list("id", flat=True)[:1]


@PreparedList
def _changes(since: int) -> QuerySet[Line, Change]:
    return Line.objects.filter(changed_at__gt=since).values_list("id", "deleted")
