"""The route for a seek: a place in our pairing queue, or with `days` an offer to anyone."""

from contextlib import suppress
from functools import partial

from chessdada.lichess import terms
from chessdada.lichess.routes import Call
from chessdada.lichess.schemas import Json
from chessdada.lichess.streams import Stream
from chessdada.live.process.serving import Process
from chessdada.live.sockets.connection import Connection
from chessdada.refusal import Unavailable
from games.rules.terms import DaysAMove
from lobby.matchmaking.matchmaker import Matchmaker
from lobby.models import Table
from lobby.tables import invitations
from lobby.tables.actions import TableActions
from lobby.tables.seating import Offer


class SeekStream(Stream):
    """Sends nothing, and ends when its place in the queue does."""

    def __init__(self, process: Process, offer: Offer) -> None:
        self._process, self._offer = process, offer

    async def open(self, connection: Connection) -> None:
        player, caller = connection.require_player_id(), connection.caller
        place = await self._process[Matchmaker].join(player, self._offer, caller, connection.id)
        self._place = Table.objects.queued().filter(id=place.id)

    async def translate(self, messages: list[object]) -> list[object]:
        self.finished = not await self._process.database.read(self._place.exists)
        return []

    async def close(self) -> None:
        with suppress(Unavailable):  # It is tried again within a second.
            await self._process[TableActions].close_abandoned()


async def seek(call: Call) -> Stream | Json:
    process = call.process
    offer = await process.database.read(call.fields(terms.Seek).offer)
    if isinstance(offer.control, DaysAMove):
        opening = partial(invitations.open_once, call.player.id, offer)
        return {"id": (await process[TableActions].change(opening)).id}
    return SeekStream(process, offer)
