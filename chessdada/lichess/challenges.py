"""Routes for challenges, which are our invitations and our offers of daily games."""

from contextlib import suppress
from functools import partial

from pydantic import BaseModel

from chessdada.lichess import correspondence, schemas, terms
from chessdada.lichess.challenge_stream import ChallengeStream
from chessdada.lichess.routes import OK, Call, Router
from chessdada.lichess.schemas import Json
from chessdada.lichess.streams import Stream
from chessdada.live.process import Process
from chessdada.live.service import Service
from chessdada.refusal import BadMessage, Code, Refusal, Unavailable
from chessdada.web import scopes
from lobby import schemas as lobby
from lobby.daily import offers
from lobby.daily.changing import change
from lobby.daily.models import Offer, Turn
from lobby.models import Decline, Presence, Table
from lobby.tables import finding, invitations, seating
from lobby.tables.actions import TableActions
from lobby.tables.places import place_of

router = Router()

# Where Lichess has routes of its own, in place of a name.
UNSUPPORTED = {"ai": "challenges to the computer", "open": "open challenges"}


def is_a_challenge(table: lobby.Table) -> bool:
    """Say whether a table is an invitation that a Lichess client could play."""
    return table.invited is not None and table.fen is None


def described(call: Call, offer: lobby.Table | Offer) -> Json:
    return schemas.challenge(call.request, offer, call.player.username)


def daily_challenges(call: Call) -> list[Json]:
    return [described(call, offer) for offer in correspondence.challenges(call)]


@router.route("GET", "/api/challenge", scopes.TO_SEE_INVITATIONS)
def listed(call: Call) -> Json:
    place = place_of(call.player.id)
    sent = [place.table] if place.table else []
    found = [
        described(call, table) for table in (*place.invitations, *sent) if is_a_challenge(table)
    ]
    found += daily_challenges(call)
    return {way: [each for each in found if each["direction"] == way] for way in ("in", "out")}


@router.route("POST", "/api/challenge/{name}", scopes.TO_INVITE)
async def challenge(call: Call, name: str) -> Json | Stream:
    if name in UNSUPPORTED:
        raise BadMessage(f"ChessDada does not support {UNSUPPORTED[name]}.")
    asked, database = call.fields(terms.Challenge), call.process.database
    wanted = await database.read(asked.offer, name)

    async def invite() -> Json:
        if isinstance(wanted, offers.Wish):
            offer = await change(call.process, partial(offers.make_once, call.player.id, wanted))
            return described(call, offer)
        inviting = partial(invitations.invite, call.player.id, wanted)
        table = await call.process[TableActions].change(inviting, call.caller)
        return await database.read(lambda: described(call, lobby.table(table)))

    return ChallengeStream(database, invite) if asked.keep_alive_stream else await invite()


@router.route("POST", "/api/challenge/{id}/accept", scopes.TO_INVITE)
async def accept(call: Call, id: str) -> Json:
    player, read = call.player.id, call.process.database.read
    if await read(_is_daily, id, invited=player) or await read(_is_playing_daily, player, id):
        await change(call.process, partial(offers.accept, player, id, by_client=True))
        return OK
    try:
        await read(_challenge, id, invited=player)
        await call.process[TableActions].change(partial(seating.sit, player, id), call.caller)
    except Refusal as refusal:
        if await read(_is_playing, player, id):
            return OK
        if call.player.bot and refusal.code is not Code.NOT_FOUND:
            call.process[BotAcceptances].unseated[id] = player
        raise
    return OK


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


@router.route("POST", "/api/challenge/{id}/decline", scopes.TO_INVITE)
async def decline(call: Call, id: str) -> Json:
    player, read = call.player.id, call.process.database.read
    reason = call.fields(Declining).reason
    try:
        if await read(_is_daily, id, invited=player):
            await change(call.process, partial(offers.close, player, id, reason))
        else:
            await call.process[TableActions].change(
                partial(invitations.decline, player, id, reason)
            )
    except Refusal:
        if not await read(Decline.objects.filter(table=id, invited=player).exists):
            raise
    return OK


@router.route("POST", "/api/challenge/{id}/cancel", scopes.TO_INVITE)
async def cancel(call: Call, id: str) -> Json:
    if await call.process.database.read(_is_daily, id, host=call.player.id):
        await change(call.process, partial(offers.close, call.player.id, id, None))
        return OK
    await call.process.database.read(_challenge, id, host=call.player.id)
    if await call.process[TableActions].stand_up(call.player.id, id) == id:
        raise Refusal(Code.TABLE_TAKEN, "That challenge was accepted, and its game has started.")
    return OK


def _challenge(id: str, **whose: int) -> Table:
    table = finding.tables().exclude(invited=None).filter(id=id, fen="", **whose).first()
    if table is None:
        raise Refusal(Code.NOT_FOUND, "You have no such challenge. It may have closed.")
    return table


def _is_daily(id: str, **whose: int) -> bool:
    return Offer.objects.filter(id=id, **whose).exists()


def _is_playing_daily(player: int, game: str) -> bool:
    return Turn.objects.of(player).filter(game=game).exists()


def _both_are_connected(id: str, bot: int) -> bool:
    both = (_challenge(id, invited=bot).host_id, bot)
    return Presence.objects.connected().filter(player__in=both).people() == len(both)


def _is_playing(player: int, game: str) -> bool:
    """Say whether the game is live. For an ended one, lichess-bot would keep its place for ever."""
    return place_of(player).game == game
