"""Tells this process's connections of each line that is said or deleted, on whichever process."""

from collections.abc import Iterable

from chessdada.live.feed.change_feed import ChangeFeed
from chessdada.live.process.serving import Process, Service
from chessdada.live.sockets.connection import Connection, player_group
from chessdada.web.viewer import Viewer
from games.live.connections import GameConnections
from lobby.chat import lines
from lobby.chat.filters import ChatFilter, filter_of
from lobby.chat.messages import ChatDeleted, ChatSaid, room_group
from lobby.models import Line
from lobby.moderation import blocks
from lobby.tables.tracker import SeatTracker
from lobby.topics import LINE

# A line that changed longer ago than this is taken to have been told.
RECENT_MS = 30_000
LINES_PER_READ = 200

Version = tuple[int, bool]  # a line's id, and whether it is deleted


class ChatBroadcaster(Service):
    def __init__(
        self, process: Process, feed: ChangeFeed, games: GameConnections, seats: SeatTracker
    ) -> None:
        super().__init__(process)
        self._feed = feed
        self._games = games
        self._seats = seats
        self._told: set[Version] = set()  # the recent ones, and some older
        feed.subscribe(LINE, lambda ids: self._read(map(int, ids)))

    async def start(self) -> None:
        self._told = await self.process.database.read(_recent, self.process.clock.now())

    async def say(self, speech: lines.Speech) -> None:
        await self.process.database.write(lambda: lines.say(speech, self.process.clock.now()))
        await self._feed.deliver_own()

    async def history(self, room: str, game: str | None, viewer: Viewer) -> list[ChatSaid]:
        """Return the latest lines that a viewer may hear, without any that are still to be told.

        The caller must send them before it awaits anything, or a line could come twice or never.
        """
        if not viewer.sight.chat:
            return []
        now = self.process.clock.now()
        latest = await self.process.database.read(
            lambda: lines.recent(room, game, filter_of(viewer.player).condition())
        )
        return [
            lines.said(line)
            for line in latest
            if abs(now - line.changed_at) >= RECENT_MS or (line.id, False) in self._told
        ]

    async def read_all_again(self) -> bool:
        before = set(self._told)
        recent = await self.process.database.read(_recent, self.process.clock.now())
        self._told -= before - recent
        return await self._read(id for id, _ in recent - self._told)

    async def _read(self, ids: Iterable[int]) -> bool:
        """Read some lines and tell those that are news, and say whether there were any."""
        wanted, told = sorted(ids), False
        for start in range(0, len(wanted), LINES_PER_READ):
            some = wanted[start : start + LINES_PER_READ]
            found, blocked = await self.process.database.read(_lines_and_blocks, some)
            for line in found:
                if (line.id, line.deleted) not in self._told:
                    self._told.add((line.id, line.deleted))
                    self._tell(line, blocked)
                    told = True
        return told

    def _tell(self, line: Line, blocked: dict[int, set[int]]) -> None:
        def may_hear(connection: Connection) -> bool:
            player, playing = connection.player, self._seats.game_of(connection)
            theirs = ChatFilter(player, blocked.get(player or 0, ()), playing)
            return connection.viewer.sight.chat and theirs.allows(line)

        if line.deleted:
            self.process.hub.send(self._listeners(line), ChatDeleted(line.id))
        else:
            self.process.hub.send(list(filter(may_hear, self._listeners(line))), lines.said(line))

    def _listeners(self, line: Line) -> list[Connection]:
        hub = self.process.hub
        if line.game is None:
            return list(hub.followers(room_group(line.room)))
        return [
            *hub.followers(player_group(line.game.white_id)),
            *hub.followers(player_group(line.game.black_id)),
            *self._games.spectators.get(line.game.id, ()),
        ]


def _recent(now: int) -> set[Version]:
    return set(Line.objects.filter(changed_at__gt=now - RECENT_MS).values_list("id", "deleted"))


def _lines_and_blocks(ids: list[int]) -> tuple[list[Line], dict[int, set[int]]]:
    found = list(lines.with_speakers().filter(id__in=ids).order_by("id"))
    return found, blocks.apart({line.player_id for line in found})
