"""The stream of a player's challenges, and of their games' starts and ends."""

from chessdada.lichess import correspondence, schemas
from chessdada.lichess.routes import Call
from chessdada.lichess.schemas import Json
from chessdada.lichess.streams import Interrupted, Stream
from chessdada.words import in_english
from games.live.reading import GameReader
from games.live.referee import Referee
from games.models import Game, find_game
from lobby.messages import (
    DailyChanged,
    GameStarted,
    SeatFreed,
    TableClosed,
    TableInvited,
    TableOpened,
)
from lobby.tables import invitations
from ratings import scoresheets

BOT_AWAY_MS = 5000


class EventStream(Stream):
    def __init__(self, call: Call) -> None:
        self._call, self._read = call, call.process.database.read
        self._open: dict[str, Json] = {}  # challenges, as they were told
        self._daily_games: list[str] = []
        self._playing: str | None = None
        self._source: schemas.Source = "lobby"  # of the latest game, whose table goes when it ends
        self._was_at_the_board = False
        # BotLi connects again only after an error, and NicLink only after a clean end.
        self.is_cut_if_interrupted = call.player.bot

    async def translate(self, messages: list[object]) -> list[object]:
        events = [event for message in messages for event in await self._events(message)]
        game = self._playing if self._call.player.bot else None
        if game and await self._has_lost_its_game_stream(game):
            raise Interrupted
        return list(events)

    async def _has_lost_its_game_stream(self, id: str) -> bool:
        """Say whether a bot has been away from its board for a while.

        lichess-bot returns to a game only on another `gameStart`, and a connection gets just one.
        So this stream is then cut, and the bot connects again.
        """
        async with self._call.process[Referee].lock(id) as game:
            color = game.color_of(self._call.player.id)
            self._was_at_the_board |= bool(game.state.side(color).links)
            away = game.state.countdown(color) if self._was_at_the_board else None
        return away is not None and self._call.process.clock.now() - away.at >= BOT_AWAY_MS

    async def _started(self, id: str) -> Json:
        self._playing, self._was_at_the_board = id, False
        self._source = await self._read(schemas.source, id)
        return await self._read(self._game, "gameStart", id, self._source)

    async def _events(self, message: object) -> list[Json]:
        match message:
            case {"type": "hello", "game": game}:
                started = [await self._started(game)] if game else []
                return started + await self._challenge_changes() + await self._daily_changes()
            case DailyChanged():
                return await self._challenge_changes() + await self._daily_changes()
            case TableOpened() | TableInvited() | TableClosed():
                return await self._challenge_changes()
            case GameStarted(id):
                return [await self._started(id)]
            case SeatFreed(id):
                self._playing = None
                return [await self._read(self._game, "gameFinish", id, self._source)]
        return []

    async def _challenge_changes(self) -> list[Json]:
        """Compare the player's challenges with those that have been told."""
        told, found = self._open, await self._read(correspondence.challenges, self._call)
        self._open = {challenge["id"]: challenge for challenge in found}
        events = [
            await self._closed(challenge)
            for id, challenge in told.items()
            if id not in self._open and not await self._read(Game.objects.filter(id=id).exists)
        ]
        new = (challenge for challenge in found if challenge["id"] not in told)
        return events + [{"type": "challenge", "challenge": challenge} for challenge in new]

    async def _daily_changes(self) -> list[Json]:
        """Compare the player's daily games with those that have been told."""
        games, events = await self._read(correspondence.games, self._call), []
        for type, ids, others in (
            ("gameFinish", self._daily_games, games),
            ("gameStart", games, self._daily_games),
        ):
            for id in (id for id in ids if id not in others):
                events.append(await self._read(self._game, type, id, "friend"))
        self._daily_games = games
        return events

    async def _closed(self, challenge: Json) -> Json:
        reason = await self._read(invitations.declined_for, challenge["id"])
        if reason is None:
            return {"type": "challengeCanceled", "challenge": challenge | {"status": "canceled"}}
        why = {"declineReason": in_english(invitations.REASONS[reason]), "declineReasonKey": reason}
        return {"type": "challengeDeclined", "challenge": challenge | why | {"status": "declined"}}

    def _game(self, type: str, id: str, source: schemas.Source) -> Json:
        row = find_game(id)
        color = row.color_of(self._call.player.id)
        assert color is not None
        game = schemas.own_game(self._call.process[GameReader].describe(row), color, source)
        if row.ended_at and (changes := scoresheets.changes(row)):
            game["ratingDiff"] = changes[color]
            game["opponent"]["ratingDiff"] = changes[color.other]
        return {"type": type, "game": game}


async def events(call: Call) -> Stream:
    correspondence.wants_all(call)  # A bad query is refused before the stream begins.
    return EventStream(call)
