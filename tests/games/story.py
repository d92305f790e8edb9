"""A game played against the pure rules, on a clock that the test holds."""

from collections import namedtuple

from msgspec.structs import replace

from games import rules
from games.rules import commands, events
from games.rules.terms import Color, Terms

WHITE, BLACK = Color.WHITE, Color.BLACK
Outage = namedtuple("Outage", "id start end")


class Story:
    """A game from a `fen` is taken to be under way, unless it is told otherwise."""

    def __init__(self, initial=300, increment=0, fen=None, friendly=False, under_way=True):
        terms = Terms(
            initial * 1000,
            increment * 1000,
            first_move=30_000,
            grace=120_000,
            leave=10_000,
            fen=fen,
            friendly=friendly,
        )
        self.now = 0
        self.lease = 1
        self.log = [events.Started(self.now, terms, outage=0)]
        self.state = rules.begin(self.log[0])
        if fen and under_way:
            earlier = events.Moved(0, "0000", "--", terms.initial, 0)
            self.state = replace(self.state, moves=(earlier, earlier))
        for color in Color:
            self.join(color)

    def link(self, color, tab=1):
        return commands.Link(f"{color} {tab}", self.lease)

    def send(self, command, outages=()):
        """Returns the refusal's code, if there is one."""
        facts = rules.ServerFacts(outages, has_lapsed=lambda lease: lease < self.lease)
        steps, refusal = rules.decide(self.state, command, self.now, facts)
        for event, self.state in steps:
            self.log.append(event)
        return refusal and refusal.code

    def move(self, uci, color=None, ply=None, round_trip=0):
        color = color or self.state.turn
        ply = len(self.state.moves) + 1 if ply is None else ply
        return self.send(commands.Move(color, self.link(color), ply, uci, round_trip))

    def play(self, sans, round_trip=0):
        for san in sans.split():
            uci = self.state.position.board.parse_san(san).uci()
            assert self.move(uci, round_trip=round_trip) is None
        return self

    def wait(self, seconds):
        self.now += round(seconds * 1000)
        self.send(commands.Tick())
        return self

    def join(self, color, tab=1):
        self.send(commands.Join(color, self.link(color, tab)))
        return self

    def drop(self, color, tab=1, leaving=False):
        self.send(commands.Drop(color, self.link(color, tab), leaving))
        return self

    def outage(self, seconds, sockets_survive=False):
        start, self.now = self.now, self.now + round(seconds * 1000)
        self.lease += not sockets_survive
        self.send(commands.Tick(), [Outage(self.state.outage + 1, start, self.now)])
        return self

    def clock(self, color):
        return self.state.time_left(color, self.now)

    @property
    def ending(self):
        return self.state.ending and (self.state.ending.result, self.state.ending.reason)
