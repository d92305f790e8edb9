"""Routes for playing a game, which are the same for a person's board and for a bot."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any, Literal

from pydantic import BaseModel, Field

from chessdada.lichess import schemas
from chessdada.lichess.game_stream import GameStream
from chessdada.lichess.rate_limits import PlayerRateLimits
from chessdada.lichess.routes import OK, Answer, Call
from chessdada.lichess.schemas import Json
from chessdada.lichess.streams import Stream
from chessdada.refusal import BadMessage, Code, Refusal
from games.live.referee import Referee
from games.models import find_game
from games.rules import commands
from games.rules.terms import Color, Reason
from lobby.chat import lines
from lobby.chat.broadcaster import ChatBroadcaster

# lichess-bot never makes its first move if its greeting is refused.
CHAT_REFUSALS_KEPT_FROM_BOTS = (Code.FORBIDDEN, Code.MUTED, Code.RATE_LIMITED)


def only_for(kind: str, answer: Answer) -> Answer:
    """Wrap a route so that it refuses an account that is not of this kind, `board` or `bot`."""

    @wraps(answer)
    async def checked(call: Call, **parts: Any) -> object:
        if call.player.bot and kind != "bot":
            raise Refusal(Code.FORBIDDEN, "This is a bot account. Play through /api/bot.")
        if kind == "bot" and not call.player.bot:
            raise Refusal(Code.FORBIDDEN, "This is not a bot account. Play through /api/board.")
        return await answer(call, **parts)

    return checked


async def stream(call: Call, id: str) -> Stream:
    return GameStream(call.process, id)


class Moving(BaseModel):
    offering_draw: bool = Field(False, alias="offeringDraw")


async def move(call: Call, id: str, uci: str) -> Json:
    referee, offering_draw = call.process[Referee], call.fields(Moving).offering_draw
    async with referee.lock(id) as game:
        color = game.color_of(call.player.id)
        if offering_draw and game.state.draw_offer is color.other:  # A move would decline it.
            with suppress(Refusal):
                await referee.decide(game, commands.Draw(color), call.arrived)
        if offering_draw and game.state.ending and game.state.ending.reason is Reason.AGREEMENT:
            return OK
        plies = len(game.state.moves)
        await referee.decide(game, commands.Move(color, None, None, uci), call.arrived)
        if len(game.state.moves) > plies:  # Two engines can outrun the rate, and would not resend.
            call.process[PlayerRateLimits].give_back(call.player.id)
        if offering_draw:
            with suppress(Refusal):  # The move stands, though it is too soon or too late to offer.
                await referee.decide(game, commands.Draw(color), call.arrived)
    return OK


async def resign(call: Call, id: str) -> Json:
    return await _submit(call, id, commands.Resign, Reason.RESIGNATION, Reason.ABORTED)


async def abort(call: Call, id: str) -> Json:
    return await _submit(call, id, commands.Abort, Reason.ABORTED)


async def draw(call: Call, id: str, answer: str) -> Json:
    if answer in ("yes", "true"):
        return await _submit(call, id, commands.Draw, Reason.AGREEMENT)
    if answer in ("no", "false"):
        return await _submit(call, id, commands.Decline)
    raise BadMessage("Answer a draw with yes or no.")


async def takeback(call: Call, id: str, answer: str) -> Json:
    if answer in ("yes", "true"):
        return await _submit(call, id, commands.Takeback)
    if answer in ("no", "false"):
        return await _submit(call, id, commands.DeclineTakeback)
    raise BadMessage("Answer a takeback with yes or no.")


async def _submit(
    call: Call, id: str, command: Callable[[Color], commands.Command], *brings: Reason
) -> Json:
    """Submit a command. If the game has already ended in a way that it `brings`, it is a repeat."""
    referee = call.process[Referee]
    async with referee.lock(id) as game:
        color = game.color_of(call.player.id)
        try:
            await referee.decide(game, command(color), call.arrived)
        except Refusal:
            ending = game.state.ending
            if not ending or ending.reason not in brings or ending.result == color.wins:
                raise
    return OK


class Saying(BaseModel):
    text: str
    room: Literal["player", "spectator"] = "player"


async def say(call: Call, id: str) -> Json:
    said, game = call.fields(Saying), await call.process.database.read(find_game, id)
    if not game.color_of(call.player.id):
        raise game.refusal_of_an_outsider("You are not playing in this game.")
    aside = said.room == "spectator"
    speech = lines.Speech(call.player.id, game.room, game, said.text, aside, may_be_a_retry=True)
    try:
        await call.process[ChatBroadcaster].say(speech)
    except Refusal as refusal:
        if not (call.player.bot and refusal.code in CHAT_REFUSALS_KEPT_FROM_BOTS):
            raise
        return OK | {"unsaid": refusal.message}
    return OK


async def chat(call: Call, id: str) -> list[Json]:
    """Return what the two players have said to each other."""
    read = call.process.database.read
    game = await read(find_game, id, call.viewer)
    if not (await read(lines.switches, game.room)).chat_open:
        return []
    heard = await call.process[ChatBroadcaster].history(game.room, id, call.viewer)
    return [
        {"user": said.player.name, "text": said.text}
        for said in heard
        if schemas.chat_room(said, game) == "player"
    ]
