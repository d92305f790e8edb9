"""Looks at each daily game whose turn calls for a reminder, or whose player has been erased."""

from chessdada.live.process.serving import Process, Service
from chessdada.refusal import Code, Refusal
from games.live.referee import Referee
from games.rules import commands
from games.rules.terms import Color
from lobby.daily import turns
from lobby.daily.models import Turn


class TurnWatcher(Service):
    def __init__(self, process: Process, referee: Referee) -> None:
        super().__init__(process)
        self._referee = referee

    async def every_second(self) -> None:
        database, clock = self.process.database, self.process.clock
        for turn in await database.read(_due, clock.now()):
            if turn.look_at == turns.AT_ONCE:
                await self._forfeit(turn)
            else:
                state = (await self._referee.tick(turn.game_id)).state
                now = clock.now()
                await database.write(turns.remind, turn, (state.move_by or 0) - now, now)

    async def _forfeit(self, turn: Turn) -> None:
        leave = commands.Leave(Color.WHITE if turn.game.white.erased_at else Color.BLACK)
        try:
            await self._referee.submit(turn.game_id, leave, self.process.clock.now())
        except Refusal as refusal:
            if refusal.code is not Code.GAME_OVER:
                raise


def _due(now: int) -> list[Turn]:
    due = Turn.objects.filter(look_at__lte=now).order_by("look_at")
    if not due.exists():  # This is far cheaper to build than the whole query.
        return []
    return list(due.select_related("game__white", "game__black")[: turns.TURNS_A_SECOND])
