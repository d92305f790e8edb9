"""Keeps the games in memory current where no notice or timer has."""

import asyncio

from chessdada.live.process.serving import Process, Service
from games.live.game import LiveGame
from games.live.referee import Referee
from games.queries import latest_seqs

# A reply that comes sooner than this stores the delay in its own event.
STORE_DELAY_AFTER_MS = 1000


class GameSynchronizer(Service):
    """Ticks a game that is behind its log, or that has yet to store an outage, a drop or a delay.

    A game's log is its own record of changes, so this poll takes the place of the change feed's.
    """

    def __init__(self, process: Process, referee: Referee) -> None:
        super().__init__(process)
        self._referee = referee

    async def every_second(self) -> None:
        if not (ids := [game.id for game in self._referee.idle_games()]):
            return
        stored = await self.process.database.read_soon(latest_seqs, ids)
        due = []
        for game in self._referee.idle_games():
            if is_behind := stored.get(game.id, 0) > game.state.seq:
                self._referee.notices.find_holders(game)  # The first asking may have been lost.
            if is_behind or self._has_unstored_facts(game):
                due.append(game.id)
        for outcome in await asyncio.gather(*map(self._referee.tick, due), return_exceptions=True):
            if isinstance(outcome, BaseException):
                raise outcome

    def _has_unstored_facts(self, game: LiveGame) -> bool:
        beat, state = self.process.beat, game.state
        return (
            state.outage < beat.outage
            or game.unstored_since is not None
            or any(beat.has_lapsed(link.lease) for link in (*state.white.links, *state.black.links))
            or (
                game.owes_a_delay
                and self.process.clock.now() - (game.announced_at or 0) >= STORE_DELAY_AFTER_MS
            )
        )
