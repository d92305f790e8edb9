"""One game in the past. Its commands go through the real rules, into the real log and ledger."""

from collections.abc import Iterable
from random import Random

from chessdada.ops.demo.past import SimulatedClock
from games import log, rules
from games.rules import commands
from games.rules.decide import NO_FACTS
from games.rules.terms import Color

SECOND = 1000


class Table:
    """Joins both players to a game that has just started, and gives their commands.

    The game is stored when it ends, unless `stores_itself` is false. The caller then calls `store`.
    """

    def __init__(
        self, past: SimulatedClock, rng: Random, id: str, stores_itself: bool = True
    ) -> None:
        self.id, self.state = id, log.state_of(id)
        self._past, self._rng, self._stores_itself = past, rng, stores_itself
        self._steps: list[rules.Step] = []
        self._links: dict[Color, commands.Link] = {}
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
        if self.state.ending and self._stores_itself:
            self.store()

    def store(self) -> None:
        """Store the game, which has ended, with its result and its rating changes."""
        self._past.finish_game(self.id, self._steps)

    def play(self, line: Iterable[str], steady: Color | None = None) -> None:
        """Play some moves. The `steady` side takes about as long over each of them."""
        for uci in line:
            color, ply = self.state.turn, len(self.state.moves) + 1
            seconds = self._rng.uniform(5, 8) if color is steady else self._thought()
            self.do(commands.Move(color, self._links[color], ply, uci), seconds)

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
