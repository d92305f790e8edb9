"""Routes for getting a game. A challenge is an invitation, and a seek is a place in the queue."""

from collections import Counter
from contextlib import suppress
from functools import partial

from pydantic import BaseModel

from chessdada.lichess import shapes, terms
from chessdada.lichess.routes import OK, Call, route
from chessdada.lichess.shapes import Json
from chessdada.lichess.streams import Message, Stream
from chessdada.live.connection import Connection
from chessdada.live.process import Part, Process
from chessdada.players import accounts
from chessdada.players import shapes as players
from chessdada.wire import scopes
from chessdada.wire.refusal import Code, Refusal, Unavailable
from chessdada.wire.scopes import Needs, Scope
from games.models import Game
from lobby import invitations, online, seating
from lobby import shapes as lobby
from lobby.models import Decline, Table
from lobby.places import NOWHERE, places
from lobby.queue import Pairer
from lobby.usher import Usher

# Where Lichess has routes of its own, in place of a name.
UNSUPPORTED = {"ai": "challenges to the computer", "open": "open challenges"}


def described(call: Call, table: lobby.Table) -> Json:
    invited = players.player(accounts.find(table.invited or ""))
    return shapes.challenge(call.request, table, invited, call.player.username)


@route("GET", "/api/challenge", scopes.TO_SEE_INVITATIONS)
def listed(call: Call) -> Json:
    place = places([call.player.id]).get(call.player.id, NOWHERE)
    sent = [place.table] if place.table and place.table.invited else []
    return {
        "in": [described(call, table) for table in place.invitations],
        "out": [described(call, table) for table in sent],
    }


@route("POST", "/api/challenge/{name}", scopes.TO_INVITE)
async def challenge(call: Call, name: str) -> Json:
    if name in UNSUPPORTED:
        raise Refusal(Code.BAD_MESSAGE, f"ChessDada does not support {UNSUPPORTED[name]}.")
    read = call.process.database.read
    offer = await read(call.fields(terms.Challenge).offer, name)
    inviting = partial(invitations.invite, call.player.id, offer)
    table = await call.process[Usher].arrange(inviting, scripted=True)
    return await read(lambda: described(call, lobby.table(table)))


@route("POST", "/api/challenge/{id}/accept", scopes.TO_INVITE)
async def accept(call: Call, id: str) -> Json:
    player, read = call.player.id, call.process.database.read
    try:
        await read(_challenge, id, invited=player)
        await call.process[Usher].arrange(partial(seating.sit, player, id), scripted=True)
    except Refusal:
        if not await read(_has_begun, id, player):
            raise
    return OK


class Declining(BaseModel):
    reason: str | None = None


@route("POST", "/api/challenge/{id}/decline", scopes.TO_INVITE)
async def decline(call: Call, id: str) -> Json:
    player, read = call.player.id, call.process.database.read
    declining = partial(invitations.decline, player, id, call.fields(Declining).reason)
    try:
        await call.process[Usher].arrange(declining)
    except Refusal:
        if not await read(Decline.objects.filter(table=id, invited=player).exists):
            raise
    return OK


@route("POST", "/api/challenge/{id}/cancel", scopes.TO_INVITE)
async def cancel(call: Call, id: str) -> Json:
    await call.process.database.read(_challenge, id, host=call.player.id)
    if await call.process[Usher].stand_up(call.player.id, id) == id:
        raise Refusal(Code.TABLE_TAKEN, "That challenge was accepted, and its game has started.")
    return OK


def _challenge(id: str, **whose: int) -> Table:
    table = online.tables().exclude(invited=None).filter(id=id, **whose).first()
    if table is None:
        raise Refusal(Code.NOT_FOUND, "You have no such challenge. It may have closed.")
    return table


def _has_begun(id: str, player: int) -> bool:
    game = Game.objects.filter(id=id).first()
    return game is not None and game.color_of(player) is not None


class Seeks(Part):
    """A seek that is sent again shares its place, which goes when the last of them closes."""

    def __init__(self, process: Process) -> None:
        super().__init__(process)
        self.open: Counter[str] = Counter()


class Seeking(Stream):
    def __init__(self, call: Call, offer: seating.Offer) -> None:
        self._process, self._player, self._offer = call.process, call.player.id, offer
        self._place: str | None = None

    async def open(self, connection: Connection) -> None:
        self._place = (await self._process[Pairer].enter(self._player, self._offer, True)).id
        self._process[Seeks].open[self._place] += 1

    async def translate(self, messages: list[Message]) -> list[object]:
        place = await self._process.database.read(
            Table.objects.queued().filter(id=self._place).exists
        )
        self.finished = not place
        return []

    async def close(self) -> None:
        if self._place:
            seeks = self._process[Seeks]
            seeks.open -= Counter([self._place])
            if self._place not in seeks.open:
                with suppress(Unavailable):  # The place then goes with the connection.
                    await self._process[Usher].stand_up(self._player, self._place)


@route("POST", "/api/board/seek", Needs({Scope.BOARD_PLAY}))
async def seek(call: Call) -> Stream:
    return Seeking(call, await call.process.database.read(call.fields(terms.Seek).offer))
