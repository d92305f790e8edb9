"""Reads a game as it stands now, from any thread, without taking its lock or changing it."""

from msgspec.structs import replace

from chessdada.live.process import heartbeat
from chessdada.live.process.serving import Process, Service
from games import rules, schemas
from games.live.referee import Referee
from games.live.states import RecentStates
from games.models import Game, find_game
from games.rules import commands, events


class GameReader(Service):
    """Starts from a state in memory, so that a live game is not replayed for each viewer."""

    def __init__(self, process: Process, referee: Referee, states: RecentStates) -> None:
        super().__init__(process)
        self._referee = referee
        self._states = states

    def describe(self, row: Game) -> schemas.Game:
        if row.ended_at is None:
            if so_far := self._progress(row.id):
                return schemas.game(row, so_far)
            row = find_game(row.id)  # It has ended since the row was read.
        return schemas.ended_game(row)

    def _progress(self, id: str) -> schemas.Progress | None:
        """Return how a game stands, or None if it has ended."""
        held = self._referee.held(id)
        state = self._states.read(id, held.state if held else None)
        if held is None:
            self._states.remember(id, state)
        if state.ending:
            return None
        # The log learns of an outage only when the game is next decided, so apply it to a copy.
        recorded, ongoing = heartbeat.outages_since(state.outage, self.process.clock)
        now = self.process.clock.now()
        facts = rules.ServerFacts(
            [*recorded, *filter(None, [ongoing])] or (held.unstored_move(now) if held else []),
            self.process.beat.has_lapsed,
            held.announced_at if held and held.state is state else None,
        )
        shown = state
        for event, after in rules.decide(state, commands.Tick(), now, facts).steps:
            if isinstance(event, events.Ended) or (ongoing and isinstance(event, events.Resumed)):
                break
            shown = after
        return schemas.progress(replace(shown, seq=state.seq), now)
