"""Tells a game's sockets what it did to its players' ratings."""

from chessdada.live.messages import Message
from chessdada.live.process import Process
from chessdada.live.service import Service
from games.live.game import LiveGame
from games.live.referee import Referee
from games.messages import game_group
from ratings.stakes import Stake, stakes_of


class GameRated(Message, tag="game.rated"):
    game: str
    white: Stake
    black: Stake


class RatingAnnouncer(Service):
    def __init__(self, process: Process, referee: Referee) -> None:
        super().__init__(process)
        referee.after_ending(self._announce)

    async def _announce(self, game: LiveGame) -> None:
        hub, group = self.process.hub, game_group(game.id)
        if game.was_aborted or not game.row.rated or not hub.followers(group):
            return
        if stakes := await self.process.database.read(stakes_of, game.row):
            hub.tell(group, GameRated(game.id, stakes.white, stakes.black))
