"""The demo's daily games, ended and in progress, an offer of one, and a tournament of them."""

from datetime import UTC, datetime
from itertools import count

import chess

from chessdada.live.models import Pulse
from chessdada.live.process.clock import Clock
from chessdada.live.process.heartbeat import Moment
from chessdada.live.rate_limiters import HOUR_MS
from chessdada.ops.demo import tournaments
from chessdada.ops.demo.club import Club
from chessdada.players import accounts
from chessdada.players.models import Player
from games import lifecycle, log, rules
from games.rules import commands
from games.rules.terms import DaysAMove
from lobby.tables import seating
from lobby.tournaments import running

# Each has White, Black, the days for a move and the moves so far. None stands for the visitor.
GAMES = (
    (None, "FianchettoFox", 3, "d4 Nf6 c4 g6 Nc3 d5 cxd5 Nxd5 e4 Nxc3 bxc3 Bg7"),
    ("PinPangolin", None, 1, "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O"),
    (None, "LuftLlama", 7, "e4 c6 d4 d5 e5 Bf5 Nf3"),
    ("CastlingCrab", "KnightNewt", 3, "c4 e5 Nc3 Nf6 g3"),
)
RESIGNED_AFTER = "e4 e5 Nf3 Nf6 Nxe5 Nxe4 Qe2 Nf6 Nc6+ Be7 Nxd8 Kxd8 d4 Re8 Be3 d5 Nc3"
LEAGUE = ("BishopBison", "EnPassantEel", "RookRaccoon")


def start(visitor: Player) -> None:
    """Start the games, most of them for the account that the demo's visitor signs in to."""
    now = Moment(Clock().now(), Pulse.objects.get().outages)
    for *names, days, line in GAMES:
        white, black = (accounts.find(name) if name else visitor for name in names)
        _play(white, black, DaysAMove(days), line, now)
    seating.open_table(accounts.find("TempoTapir").id, seating.Offer("main", DaysAMove(5)), now)
    entrants = [visitor, *map(accounts.find, LEAGUE)]
    league = tournaments.set_up(entrants, "Daily League", "round_robin", "daily")
    running.start(league, now)  # The server starts its games as soon as it runs.


def play_to_the_end(club: Club) -> None:
    """Play a game over the last day, which its loser resigns at the club's present time."""
    white, black = club.players["SkewerSquid"], club.players["WindmillWombat"]
    id, state = _play(white, black, DaysAMove(1), RESIGNED_AFTER, club.past.moment)
    resigning = rules.decide(state, commands.Resign(state.turn), club.past.now())
    club.past.finish_game(id, resigning.steps)


def _play(
    white: Player, black: Player, control: DaysAMove, line: str, now: Moment
) -> tuple[str, rules.State]:
    """Play a move an hour until five hours ago, and return the game's id and its state."""
    began = Moment(now.now - (len(line.split()) + 5) * HOUR_MS, now.outage)
    date = datetime.fromtimestamp(began.now / 1000, UTC)
    game = lifecycle.start(
        white.id, black.id, control, room="main", rated=True, moment=began, at=date
    )
    state, board = log.state_of(game.id), chess.Board()
    for san, at in zip(line.split(), count(began.now + HOUR_MS, HOUR_MS), strict=False):
        move = commands.Move(state.turn, None, None, board.push_san(san).uci())
        steps = rules.decide(state, move, at).steps
        lifecycle.advance(game, steps)
        state = steps[-1].state
    return game.id, state
