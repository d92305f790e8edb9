"""Compares what each move of the chaos run was charged with what its player took."""

import asyncio
import time
from bisect import bisect_left
from typing import NamedTuple

from tests.cluster.chaos_run.players import TERMS

# On a busy machine the server, too, can wait some time for a core.
MAX_OVERCHARGE_MS = 500
TICK_SECONDS = 0.01
MIN_STALL_SECONDS = 0.02


class Span(NamedTuple):
    """A stretch of `time.monotonic`."""

    start: float
    end: float

    def overlap(self, other):
        return max(0, min(self.end, other.end) - max(self.start, other.start))


class Charges:
    """Judges the moves that no fault touched.

    A player took from hearing the opponent's move until first sending the reply. A move is left out
    if its player's socket closed meanwhile, or if a fault that may cost time was in force between
    the sending of the opponent's move and the announcement of the reply.
    """

    def __init__(self):
        self.excused = []  # the spans of faults that may cost time
        self.stalls = []  # the spans in which the test's own event loop did not run
        self.overcharges = {}  # in ms, by game and ply, for each move that was checked
        self.timed_moves = 0
        self.excused_moves = 0

    async def watch_for_stalls(self):
        while True:
            due = time.monotonic() + TICK_SECONDS
            await asyncio.sleep(TICK_SECONDS)
            if (now := time.monotonic()) - due > MIN_STALL_SECONDS:
                self.stalls.append(Span(due, now))

    def broken_promises(self, players, games):
        sent_at = {move: at for player in players for move, at in player.first_sent_at.items()}
        turns = {move: turn for player in players for move, turn in player.timed_turns.items()}
        for id, game in games.items():
            clocks = game["clocks"]
            for ply in range(3, len(clocks) + 1):  # The first two moves are not on the clock.
                self.timed_moves += 1
                turn = turns.get((id, ply))
                whole = Span(sent_at[id, ply - 1], turn.announced_at if turn else sent_at[id, ply])
                is_excused = any(whole.overlap(fault) for fault in self.excused)
                self.excused_moves += is_excused
                if is_excused or not turn:
                    continue
                coming = Span(whole.start, turn.heard_at)
                going = Span(sent_at[id, ply], whole.end)
                charged = clocks[ply - 3] + TERMS["increment"] * 1000 - clocks[ply - 1]
                took = (going.start - coming.end) * 1000
                overcharge = charged - took - self._stalled_ms(coming) - self._stalled_ms(going)
                self.overcharges[id, ply] = overcharge
                if overcharge > MAX_OVERCHARGE_MS:
                    yield f"Overcharged: ply {ply} of {id} took {took:.0f} ms and cost {charged}."

    def _stalled_ms(self, span):
        """The stalls are in order, and a long run on a busy machine has many thousands."""
        first = bisect_left(self.stalls, span.start, key=lambda stall: stall.end)
        last = bisect_left(self.stalls, span.end, key=lambda stall: stall.start)
        return sum(span.overlap(stall) for stall in self.stalls[first:last]) * 1000

    def summary(self):
        worst = max(self.overcharges.values(), default=0)
        checked = f"{len(self.overcharges)} of {self.timed_moves} charges checked"
        return f"{checked} and {self.excused_moves} excused, the worst {worst:.0f} ms over"
