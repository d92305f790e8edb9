"""The stream of a player's challenges, and of their games' starts and ends."""

import msgspec

from chessdada.lichess import challenges, schemas
from chessdada.lichess.routes import Call, route
from chessdada.lichess.schemas import Json
from chessdada.lichess.streams import Message, Stream
from chessdada.web import scopes
from games.live.reading import described
from games.live.referee import Referee
from games.models import find_game
from lobby.schemas import Table
from lobby.tables import invitations
from ratings import scoresheets

BOT_AWAY_MS = 5000


class Events(Stream):
    def __init__(self, call: Call) -> None:
        self._call = call
        self._read = call.process.database.read
        self._open: dict[str, Json] = {}  # challenges, as they were told
        self._playing: str | None = None
        self._was_at_the_board = False

    async def translate(self, messages: list[Message]) -> list[object]:
        events = [event for message in messages for event in await self._events(message)]
        if self._playing and self._call.player.bot:
            self.finished = await self._has_strayed(self._playing)
        return list(events)

    async def _has_strayed(self, id: str) -> bool:
        """lichess-bot returns to a game whose stream it lost only on another `gameStart`.

        A connection gets just one, so this stream then ends, and the bot connects again.
        """
        process = self._call.process
        async with process[Referee].lock(id) as game:
            color = game.color_of(self._call.player.id)
            self._was_at_the_board |= bool(game.state.side(color).links)
            away = game.state.countdown(color) if self._was_at_the_board else None
        return away is not None and process.clock.now() - away.at >= BOT_AWAY_MS

    async def _started(self, id: str) -> Json:
        self._open.pop(id, None)
        self._playing, self._was_at_the_board = id, False
        return await self._read(self._game, "gameStart", id)

    async def _events(self, message: Message) -> list[Json]:
        match message:
            case {"type": "hello", "game": game, "table": own, "invitations": others}:
                started = [await self._started(game)] if game else []
                return started + await self._opened(own, *others)
            case {"type": "table.opened" | "table.invited", "table": table}:
                return await self._opened(table)
            case {"type": "table.closed", "table": id} if id in self._open:
                return [await self._closed(self._open.pop(id))]
            case {"type": "game.started", "game": id}:
                return [await self._started(id)]
            case {"type": "seat.freed", "game": id}:
                self._playing = None
                return [await self._read(self._game, "gameFinish", id)]
        return []

    async def _opened(self, *tables: Message | None) -> list[Json]:
        events = []
        for table in (msgspec.convert(each, Table) for each in tables if each and each["invited"]):
            self._open[table.id] = await self._read(challenges.described, self._call, table)
            events.append({"type": "challenge", "challenge": self._open[table.id]})
        return events

    async def _closed(self, challenge: Json) -> Json:
        reason = await self._read(invitations.declined_for, challenge["id"])
        if reason is None:
            return {"type": "challengeCanceled", "challenge": challenge | {"status": "canceled"}}
        why = {"declineReason": invitations.REASONS[reason], "declineReasonKey": reason}
        return {"type": "challengeDeclined", "challenge": challenge | why | {"status": "declined"}}

    def _game(self, type: str, id: str) -> Json:
        row = find_game(id)
        color = row.color_of(self._call.player.id)
        assert color is not None
        game = schemas.own_game(described(row), color)
        if row.ended_at and (changes := scoresheets.changes(row)):
            game["ratingDiff"], game["opponent"]["ratingDiff"] = (
                changes[color],
                changes[color.other],
            )
        return {"type": type, "game": game}


@route("GET", "/api/stream/event", scopes.TO_SEE_INVITATIONS)
async def events(call: Call) -> Stream:
    return Events(call)
