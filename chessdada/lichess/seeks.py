"""The route for a seek, which is a place in our pairing queue for as long as it stays open."""

from contextlib import suppress

from chessdada.lichess import terms
from chessdada.lichess.routes import Call, route
from chessdada.lichess.streams import Message, Stream
from chessdada.live.connection import Connection
from chessdada.wire.refusal import Unavailable
from chessdada.wire.scopes import Needs, Scope
from lobby.models import Table
from lobby.queue import Pairer
from lobby.seating import Offer
from lobby.usher import Usher


class Seeking(Stream):
    def __init__(self, call: Call, offer: Offer) -> None:
        self._process, self._call, self._offer = call.process, call, offer

    async def open(self, connection: Connection) -> None:
        player, script = connection.signed_in, self._call.caller
        place = await self._process[Pairer].enter(player, self._offer, script, connection.id)
        self._place = Table.objects.queued().filter(id=place.id)

    async def translate(self, messages: list[Message]) -> list[object]:
        self.finished = not await self._process.database.read(self._place.exists)
        return []

    async def close(self) -> None:
        with suppress(Unavailable):  # The next `sync` will.
            await self._process[Usher].close_abandoned()


@route("POST", "/api/board/seek", Needs({Scope.BOARD_PLAY}))
async def seek(call: Call) -> Stream:
    return Seeking(call, await call.process.database.read(call.fields(terms.Seek).offer))
