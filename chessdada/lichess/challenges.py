"""Routes for challenges, which are our invitations to live and to daily games."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from django.db import transaction
from pydantic import BaseModel

from chessdada.lichess import correspondence, schemas, terms
from chessdada.lichess.routes import OK, Call
from chessdada.lichess.schemas import Json
from chessdada.lichess.streams import Stream
from chessdada.live.process.database import Database
from chessdada.live.process.heartbeat import Moment
from chessdada.live.process.serving import Process, Service
from chessdada.live.sockets.connection import Connection
from chessdada.refusal import BadMessage, Code, Refusal, Unavailable
from games.models import Game
from lobby.daily.models import ClientGame
from lobby.models import Decline, Presence, Table
from lobby.tables import finding, invitations, seating
from lobby.tables.actions import TableActions

# Where Lichess has routes of its own, in place of a name.
UNSUPPORTED = {"ai": "challenges to the computer", "open": "open challenges"}


def listed(call: Call) -> Json:
    found = correspondence.challenges(call)
    return {way: [each for each in found if each["direction"] == way] for way in ("in", "out")}


async def challenge(call: Call, name: str) -> Json | Stream:
    if name in UNSUPPORTED:
        raise BadMessage(f"ChessDada does not support {UNSUPPORTED[name]}.")
    asked, database = call.fields(terms.Challenge), call.process.database
    wanted = await database.read(asked.offer, name)

    async def invite() -> Json:
        inviting = partial(invitations.open_once, call.player.id, wanted)
        table = await call.process[TableActions].change(inviting, call.caller)
        return schemas.challenge(call.request, table, call.player.username)

    return ChallengeStream(database, invite) if asked.keep_alive_stream else await invite()


class ChallengeStream(Stream):
    """Answers a challenge that asks, with `keepAliveStream`, to be told its outcome.

    It sends the challenge, and ends with `{"done": …}` once it is accepted, declined or cancelled.
    """

    def __init__(self, database: Database, invite: Callable[[], Awaitable[Json]]) -> None:
        self._database, self._invite = database, invite

    async def open(self, connection: Connection) -> None:
        challenge = await self._invite()  # Its sender is connected now, so it can be accepted.
        self._id, self._unsent = challenge["id"], list[object]([challenge])

    async def translate(self, messages: list[object]) -> list[object]:
        lines, self._unsent = self._unsent, []
        if outcome := await self._database.read(_outcome, self._id):
            lines.append({"done": outcome})
            self.finished = True
        return lines


def _outcome(id: str) -> str | None:
    if Table.objects.filter(id=id, game=None).exists():
        return None
    if Game.objects.filter(id=id).exists():
        return "accepted"
    return "declined" if invitations.declined_for(id) else "canceled"


async def accept(call: Call, id: str) -> Json:
    player, read = call.player.id, call.process.database.read
    try:
        await call.process[TableActions].change(partial(_accept, player, id), call.caller)
    except Refusal:
        if await read(_is_playing, player, id):
            return OK
        if call.player.bot and await read(
            Table.objects.live().filter(id=id, invited=player).exists
        ):
            call.process[BotAcceptances].unseated[id] = player
        raise
    return OK


@transaction.atomic
def _accept(player: int, id: str, moment: Moment) -> Table:
    _check_is_theirs(id, invited=player)
    if (table := seating.sit(player, id, moment)).days:
        ClientGame.objects.create(turn_id=id, player_id=player)
    return table


class BotAcceptances(Service):
    """Keeps trying to seat a bot whose host is away, since lichess-bot accepts only once."""

    def __init__(self, process: Process, tables: TableActions) -> None:
        super().__init__(process)
        self._tables = tables
        self.unseated: dict[str, int] = {}  # each challenge's bot

    async def every_second(self) -> None:
        for id, bot in list(self.unseated.items()):
            try:
                if not await self.process.database.read(_both_are_connected, id, bot):
                    continue
                await self._tables.change(partial(seating.sit, bot, id))
            except Unavailable:
                raise
            except Refusal:
                with suppress(Refusal):
                    await self._tables.change(partial(invitations.decline, bot, id, "later"))
            del self.unseated[id]


class Declining(BaseModel):
    reason: str | None = None


async def decline(call: Call, id: str) -> Json:
    player, read = call.player.id, call.process.database.read
    reason = call.fields(Declining).reason
    try:
        await call.process[TableActions].change(partial(invitations.decline, player, id, reason))
    except Refusal:
        if not await read(Decline.objects.filter(table=id, invited=player).exists):
            raise
    return OK


async def cancel(call: Call, id: str) -> Json:
    await call.process.database.read(_check_is_theirs, id, host=call.player.id)
    await call.process[TableActions].change(partial(invitations.withdraw, call.player.id, id))
    return OK


def _check_is_theirs(id: str, **whose: int) -> None:
    if not Table.objects.exclude(invited=None).filter(id=id, fen="", **whose).exists():
        raise Refusal(Code.NOT_FOUND, "You have no such challenge. It may have closed.")


def _both_are_connected(id: str, bot: int) -> bool:
    both = (finding.find_table(id).host_id, bot)
    return Presence.objects.connected().filter(player__in=both).people() == len(both)


def _is_playing(player: int, game: str) -> bool:
    """Say whether the game is going on. For an ended one, lichess-bot would keep its place."""
    return Game.objects.in_progress_of(player).filter(id=game).exists()
