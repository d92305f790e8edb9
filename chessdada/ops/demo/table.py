"""One game in the past. Its commands go through the real rules, into the real log and ledger."""

import string
from collections.abc import Iterable
from random import Random

from chessdada.live.heartbeat import Moment
from chessdada.ops.demo.past import SimulatedClock
from chessdada.players.models import Player
from games import lifecycle, log, rules
from games.rules import commands
from games.rules.decide import NO_FACTS
from games.rules.terms import Color, TimeControl

SECOND = 1000


class Table:
    def __init__(
        self,
        past: SimulatedClock,
        rng: Random,
        white: Player,
        black: Player,
        control: TimeControl,
        rated: bool = True,
        fen: str = "",
    ) -> None:
        self.id = "".join(rng.choices(string.ascii_letters + string.digits, k=16))
        self._past, self._rng = past, rng
        self._steps: list[rules.Step] = []
        self._links: dict[Color, commands.Link] = {}
        past.wait(rng.uniform(15, 90) * SECOND)
        lifecycle.start(
            white.id,
            black.id,
            control,
            room="main" if rated else "casual",
            rated=rated,
            moment=Moment(past.now(), past.beat.outage),
            id=self.id,
            at=past.date,
            fen=fen,
        )
        Player.objects.filter(id__in=(white.id, black.id)).update(seen_at=past.date)
        self.state = log.state_of(self.id)
        for color in Color:
            self.join(color, after=0.4)

    def do(
        self, command: commands.Command, after: float = 2, facts: rules.ServerFacts = NO_FACTS
    ) -> None:
        """Give a command `after` some seconds. A refusal is a mistake in the demo's story."""
        self._past.wait(after * SECOND)
        steps, refusal = rules.decide(self.state, command, self._past.now(), facts)
        if refusal:
            raise refusal
        if not steps:
            return
        self._steps += steps
        self.state = steps[-1].state
        if self.state.ending:
            self._past.record_heartbeat()
            stored = lifecycle.finish(self.id, self._steps, self._past, self._past.date)
            assert stored

    def play(self, line: Iterable[str]) -> None:
        for uci in line:
            color, ply = self.state.turn, len(self.state.moves) + 1
            self.do(commands.Move(color, self._links[color], ply, uci), self._thought())

    def join(self, color: Color, after: float) -> None:
        self._links[color] = commands.Link(f"{self._rng.getrandbits(32):x}", self._past.beat.lease)
        self.do(commands.Join(color, self._links[color]), after)

    def drop(self, color: Color, leaving: bool = False) -> None:
        self.do(commands.Drop(color, self._links[color], leaving))

    def agree_a_draw(self) -> None:
        self.do(commands.Draw(self.state.turn.other))
        self.do(commands.Draw(self.state.turn))

    def run_out(self) -> None:
        """Nobody does anything more, so the next deadline ends the game."""
        deadline = rules.next_deadline(self.state)
        assert deadline is not None
        self.do(commands.Tick(), (deadline - self._past.now()) / SECOND)

    def lose_the_server(self, seconds: int) -> None:
        outages = self._past.restart(seconds * SECOND)
        self.do(commands.Tick(), 0, rules.ServerFacts(outages, self._past.beat.has_lapsed))

    def _thought(self) -> float:
        """Seconds for the next move: a share of what is left, so that no flag falls unasked."""
        state = self.state
        if len(state.moves) < 8:
            return self._rng.uniform(0.6, 2.5)
        left = state.time_left(state.turn, self._past.now())
        usual = left / 45 + state.terms.increment / 2
        return min(left / 4, usual * self._rng.lognormvariate(-0.2, 0.7)) / SECOND
