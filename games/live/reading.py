"""Reads a game as it stands now, from any thread, without waiting for its turn or changing it."""

import threading
from collections import OrderedDict
from functools import reduce

from msgspec.structs import replace

from chessdada.live import heartbeat
from chessdada.live.process import Process, Service
from games import log, rules, schemas
from games.live.referee import Referee
from games.models import Game, find_game
from games.rules import commands, events

MAX_REMEMBERED = 200


def described(row: Game) -> schemas.Game:
    if row.ended_at is None:
        if so_far := Process.running()[GameReader].progress(row.id):
            return schemas.game(row, so_far)
        row = find_game(row.id)  # It has ended since the row was read.
    return schemas.ended_game(row)


class GameReader(Service):
    """Starts from a state in memory, so that a live game is not replayed for each viewer."""

    def __init__(self, process: Process) -> None:
        super().__init__(process)
        self._remembered: OrderedDict[str, rules.State] = OrderedDict()  # the latest read last
        self._lock = threading.Lock()

    def progress(self, id: str) -> schemas.Progress | None:
        """Return how a game stands, or None if it has ended."""
        held = self.process[Referee].held(id)
        state = _caught_up(id, held.state) if held else self._read_unheld(id)
        if state.ending:
            return None
        # The referee stores what an outage does to a game a moment after it ends, and not before.
        recorded, ongoing = heartbeat.outages_since(state.outage, self.process.clock)
        now = self.process.clock.now()
        news = rules.News(
            [*recorded, *filter(None, [ongoing])] or (held.unstored_move(now) if held else []),
            self.process.beat.has_lapsed,
            held.told_late if held and held.state is state else None,
        )
        shown = state
        for event, after in rules.decide(state, commands.Tick(), now, news).steps:
            if isinstance(event, events.Ended) or (ongoing and isinstance(event, events.Resumed)):
                break
            shown = after
        return schemas.progress(replace(shown, seq=state.seq), now)

    def _read_unheld(self, id: str) -> rules.State:
        with self._lock:
            known = self._remembered.get(id)
        state = _caught_up(id, known) if known else log.state_of(id)
        with self._lock:
            self._remembered[id] = state
            self._remembered.move_to_end(id)
            if len(self._remembered) > MAX_REMEMBERED:
                self._remembered.popitem(last=False)
        return state


def _caught_up(id: str, state: rules.State) -> rules.State:
    return reduce(rules.apply, log.read(id, after=state.seq), state)
