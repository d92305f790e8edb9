"""The stream of a player's challenges, and of their games' starts and ends."""

import msgspec

from chessdada.lichess import challenges, shapes
from chessdada.lichess.routes import Call, route
from chessdada.lichess.shapes import Json
from chessdada.lichess.streams import Message, Stream
from chessdada.wire import scopes
from games.models import find_game
from games.shapes import described
from lobby import invitations
from lobby.shapes import Table
from ratings import scoresheets


class Events(Stream):
    def __init__(self, call: Call) -> None:
        self._call = call
        self._read = call.process.database.read
        self._open: dict[str, Json] = {}  # challenges, as they were told

    async def translate(self, messages: list[Message]) -> list[object]:
        return [event for message in messages for event in await self._events(message)]

    async def _events(self, message: Message) -> list[Json]:
        match message:
            case {"type": "hello", "game": game, "table": own, "invitations": others}:
                started = [await self._read(self._game, "gameStart", game)] if game else []
                return started + await self._opened(own, *others)
            case {"type": "table.opened" | "table.invited", "table": table}:
                return await self._opened(table)
            case {"type": "table.closed", "table": id} if id in self._open:
                return [await self._closed(self._open.pop(id))]
            case {"type": "game.started", "game": id}:
                self._open.pop(id, None)
                return [await self._read(self._game, "gameStart", id)]
            case {"type": "seat.freed", "game": id}:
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
        game = shapes.own_game(described(row), color)
        if row.ended_at and (changes := scoresheets.changes(row)):
            game["ratingDiff"], game["opponent"]["ratingDiff"] = (
                changes[color],
                changes[color.other],
            )
        return {"type": type, "game": game}


@route("GET", "/api/stream/event", scopes.TO_SEE_INVITATIONS)
async def events(call: Call) -> Stream:
    return Events(call)
