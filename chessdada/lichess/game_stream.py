"""The stream of one game to one of its players, who is at the board while it is open."""

import msgspec

from chessdada.lichess import schemas
from chessdada.lichess.streams import Message, Stream
from chessdada.live.connection import Connection
from chessdada.live.process import Process
from games import schemas as games
from games.live.connections import GameConnections
from games.live.referee import LiveGame
from games.rules.terms import Color
from lobby.chat.messages import ChatSaid


class GameStream(Stream):
    """A message only wakes it, and it tells how the game then stands.

    So a mating move is never told as a game that goes on, which a bot would try to answer.
    """

    def __init__(self, process: Process, game: LiveGame, color: Color) -> None:
        self._process = process
        self._game = game
        self._opponent = color.other
        self._told: tuple[object, ...] | None = None
        self._told_away = False

    async def open(self, connection: Connection) -> None:
        await self._process[GameConnections].join(
            connection, self._game.id, self._process.clock.now()
        )

    async def translate(self, messages: list[Message]) -> list[object]:
        row, state = self._game.row, self._game.state
        now, lines = self._process.clock.now(), list[object]()
        standing = (len(state.moves), state.draw_offer, state.pause is None, state.ending)
        if self._told is None:
            lines.append(schemas.game_full(games.game(row, games.progress(state, now))))
        for message in messages:
            if message["type"] == "chat.said" and message.get("game") == row.id:
                said = msgspec.convert(message, ChatSaid)
                words = {"username": said.player.name, "text": said.text}
                lines.append({"type": "chatLine", "room": schemas.chat_room(said, row), **words})
        countdown = state.countdown(self._opponent)
        if bool(countdown) != self._told_away and not state.ending:
            wait = {"claimWinInSeconds": max(0, countdown.until - now) // 1000} if countdown else {}
            lines.append({"type": "opponentGone", "gone": bool(countdown), **wait})
        if self._told not in (None, standing):
            lines.append(schemas.game_state(games.progress(state, now), row.increment))
        self._told, self._told_away, self.finished = standing, bool(countdown), bool(state.ending)
        return lines
