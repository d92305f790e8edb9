"""The demo's daily games in progress, an offer of one, and a tournament of them."""

from itertools import count

import chess

from chessdada.live.clock import Clock
from chessdada.live.heartbeat import Moment
from chessdada.live.models import Pulse
from chessdada.live.rate_limiters import HOUR_MS
from chessdada.players import accounts
from chessdada.players.authority import CONSOLE
from chessdada.players.models import Player
from games import lifecycle, log, rules
from games.rules import commands
from games.rules.terms import DaysAMove
from lobby.daily import offers
from lobby.tournaments import entries, running, terms

# Each has White, Black, the days for a move and the moves so far. None stands for the visitor.
GAMES = (
    (None, "FianchettoFox", 3, "d4 Nf6 c4 g6 Nc3 d5 cxd5 Nxd5 e4 Nxc3 bxc3 Bg7"),
    ("PinPangolin", None, 1, "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O"),
    (None, "LuftLlama", 7, "e4 c6 d4 d5 e5 Bf5 Nf3"),
    ("CastlingCrab", "KnightNewt", 3, "c4 e5 Nc3 Nf6 g3"),
)
LEAGUE = ("BishopBison", "EnPassantEel", "RookRaccoon")


def start(visitor: Player) -> None:
    """Start the games, most of them for the account that the demo's visitor signs in to."""
    now, outage = Clock().now(), Pulse.objects.get().outages
    for *names, days, line in GAMES:
        white, black = (accounts.find(name).id if name else visitor.id for name in names)
        began = Moment(now - (len(line.split()) + 5) * HOUR_MS, outage)
        game = lifecycle.start(white, black, DaysAMove(days), room="main", rated=True, moment=began)
        state, board = log.state_of(game.id), chess.Board()
        for san, at in zip(line.split(), count(began.now + HOUR_MS, HOUR_MS), strict=False):
            move = commands.Move(state.turn, None, None, board.push_san(san).uci())
            steps = rules.decide(state, move, at).steps
            lifecycle.advance(game, steps)
            state = steps[-1].state
    wish = offers.Wish("main", DaysAMove(5))
    offers.make(accounts.find("TempoTapir").id, wish, Moment(now, outage))
    _start_a_league(visitor, Moment(now, outage))


def _start_a_league(visitor: Player, now: Moment) -> None:
    """Start a daily round robin. The server starts its games as soon as it runs."""
    asked = {"name": "Daily League", "system": "round_robin", "play": "daily", "rated": True}
    id = terms.create(terms.Terms.model_validate(asked), CONSOLE).id
    entries.enter(id, [visitor, *map(accounts.find, LEAGUE)], CONSOLE)
    running.start(id, now)
