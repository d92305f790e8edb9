"""Limits a player's requests to the Lichess API as one socket's messages are limited."""

from chessdada.live.process.serving import Process, Service
from chessdada.live.rate_limiters import Allowance


class PlayerRateLimits(Service):
    def __init__(self, process: Process) -> None:
        super().__init__(process)
        self._of: dict[int, Allowance] = {}

    def spend(self, player: int, now: int) -> None:
        self._of.setdefault(player, Allowance(now)).spend(now)

    def give_back(self, player: int) -> None:
        if player in self._of:
            self._of[player].give_back()

    async def every_second(self) -> None:
        now = self.process.clock.now()
        self._of = {player: each for player, each in self._of.items() if not each.is_full(now)}
