"""The route for a seek, which is a place in our pairing queue for as long as it stays open."""

from contextlib import suppress

from chessdada.lichess import terms
from chessdada.lichess.routes import Call, route
from chessdada.lichess.streams import Message, Stream
from chessdada.live.connection import Connection
from chessdada.refusal import Unavailable
from chessdada.web.scopes import Needs, Scope
from lobby.matchmaking.queue import Matchmaker
from lobby.models import Table
from lobby.tables.seating import Offer
from lobby.tables.tracker import SeatTracker


class Seeking(Stream):
    def __init__(self, call: Call, offer: Offer) -> None:
        self._process, self._call, self._offer = call.process, call, offer

    async def open(self, connection: Connection) -> None:
        player, script = connection.require_player_id(), self._call.caller
        place = await self._process[Matchmaker].enter(player, self._offer, script, connection.id)
        self._place = Table.objects.queued().filter(id=place.id)

    async def translate(self, messages: list[Message]) -> list[object]:
        self.finished = not await self._process.database.read(self._place.exists)
        return []

    async def close(self) -> None:
        with suppress(Unavailable):  # The next `every_second` will.
            await self._process[SeatTracker].close_abandoned()


@route("POST", "/api/board/seek", Needs({Scope.BOARD_PLAY}))
async def seek(call: Call) -> Stream:
    return Seeking(call, await call.process.database.read(call.fields(terms.Seek).offer))
