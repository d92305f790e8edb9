"""The stream of one game to one of its players, who is at the board while it is open."""

from chessdada.lichess import schemas
from chessdada.lichess.streams import Stream
from chessdada.live.process.serving import Process
from chessdada.live.sockets.connection import Connection
from games import schemas as games
from games.live.connections import GameConnections
from games.live.game import LiveGame
from games.live.referee import Referee
from lobby.chat.messages import ChatSaid


class GameStream(Stream):
    """Sends how the game stands whenever a message comes, and does not translate each event.

    So a mating move is never told as a game that goes on, which a bot would try to answer.
    """

    def __init__(self, process: Process, id: str) -> None:
        self._id, self._clock, self._referee = id, process.clock, process[Referee]
        self._games = process[GameConnections]
        self._game: LiveGame | None = None
        self._told: tuple[object, ...] | None = None
        self._told_away = False

    async def open(self, connection: Connection) -> None:
        self._game = self._referee.hold(self._id)
        async with self._referee.lock(self._id) as game:
            self._opponent = game.color_of(connection.require_player_id()).other
        await self._games.join(connection, self._id, self._clock.now())

    async def close(self) -> None:
        if self._game:
            self._referee.release(self._game)

    async def translate(self, messages: list[object]) -> list[object]:
        assert self._game is not None
        row, state = self._game.row, self._game.state
        now, lines = self._clock.now(), list[object]()
        offers = (state.draw_offer, state.takeback, state.white.favors, state.black.favors)
        standing = (len(state.moves), state.taken_back_at, offers, not state.pause, state.ending)
        if self._told is None:
            lines.append(schemas.game_full(games.game(row, games.progress(state, now))))
        for said in messages:
            if isinstance(said, ChatSaid) and said.game == row.id:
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
