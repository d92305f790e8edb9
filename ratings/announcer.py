"""Tells a game's sockets what it did to its players' ratings."""

from chessdada.live.process.batcher import Batcher
from chessdada.live.process.serving import Process, Service
from chessdada.live.sockets.connection import Connection
from chessdada.live.sockets.messages import Message
from games.live.game import LiveGame
from games.live.referee import Referee
from games.messages import game_group
from games.models import Game
from ratings.stakes import Stake, Stakes, stakes_by_reader

GAMES_PER_READ = 100


class GameRated(Message, tag="game.rated"):
    game: str
    white: Stake
    black: Stake


class RatingAnnouncer(Service):
    def __init__(self, process: Process, referee: Referee) -> None:
        super().__init__(process)
        self._stakes = Batcher[Game, dict[int | None, Stakes]](
            lambda games: process.database.read(stakes_by_reader, games), GAMES_PER_READ
        )
        referee.after_ending(self._announce)

    async def _announce(self, game: LiveGame) -> None:
        hub, group = self.process.hub, game_group(game.id)
        if game.was_aborted or not game.row.rated or not hub.followers(group):
            return
        worded = await self._stakes.submit(game.row)
        readers: dict[int | None, list[Connection]] = {reader: [] for reader in worded}
        for connection in hub.followers(group) if worded else ():
            readers.get(connection.player, readers[None]).append(connection)
        for reader, stakes in worded.items():
            if readers[reader]:
                hub.send(readers[reader], GameRated(game.id, stakes.white, stakes.black))
