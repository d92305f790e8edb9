"""Warns a player whose next aborted game would bring a wait."""

from chessdada.live.hub import player_group
from chessdada.live.process import Process
from chessdada.live.service import Service
from games.live.game import LiveGame
from games.live.referee import Referee
from lobby import messages
from lobby.moderation import aborts


class AbortWarner(Service):
    def __init__(self, process: Process, referee: Referee) -> None:
        super().__init__(process)
        referee.after_ending(self._warn)

    async def _warn(self, game: LiveGame) -> None:
        if not game.was_aborted:
            return
        if player := await self.process.database.read(aborts.due_a_warning, game.id):
            self.process.hub.tell(player_group(player), messages.Warning(aborts.WARNING))
