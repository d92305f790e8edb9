"""Plays the demo club's finished arena, which the site's own rules pair and score."""

from copy import copy

from chessdada.ops.demo import tournaments
from chessdada.ops.demo.club import BLITZ, Club
from chessdada.ops.demo.table import Table
from chessdada.players.models import Player
from games.models import Game
from lobby.models import Presence
from lobby.tournaments import running, systems
from lobby.tournaments.models import Tournament
from lobby.tournaments.rules.arena import GATHER_MS

DAYS_AGO = 7 - tournaments.DAYS_TO_THE_NEXT_ARENA
MINUTES = 15
ENTRANTS = (
    *("GambitGecko", "ForkFerret", "LuftLlama", "BatteryBadger"),
    *("WindmillWombat", "PinPangolin", "CastlingCrab", "QueensideQuokka"),
)


def hold(club: Club) -> None:
    """Play an arena from its start to its podium, on the evening of the club's present day."""
    past, players = club.past, [club.players[name] for name in ENTRANTS]
    past.skip_to(tournaments.evening_of(past.date))
    clock = {"minutes": MINUTES, "initial": BLITZ.initial, "increment": BLITZ.increment}
    id = tournaments.set_up(players, "Three-Minute Arena", "arena", "live", **clock)
    running.start(id, past.moment, past.date)
    arena = Tournament.objects.get(id=id)
    Presence.objects.bulk_create(  # An arena pairs only those who are online.
        Presence(connection=player.username, lease=past.beat.lease, player=player)
        for player in players
    )
    while not systems.of(arena).is_over(past.now()):
        _start_games(club, arena)
        _play_games(club, arena)
        past.wait(GATHER_MS)
    Presence.objects.filter(player__in=players).delete()
    Player.objects.filter(id__in=[player.id for player in players]).update(seen_at=past.date)
    running.advance(id, past.moment)
    Tournament.objects.filter(id=id).update(finished_at=past.date)  # It was given today's date.


def _start_games(club: Club, arena: Tournament) -> None:
    """Pair all the entrants, start their games, and date those by the club's clock."""
    now = club.past.now()
    free_since = {club.players[name].id: now - GATHER_MS for name in ENTRANTS}
    pairs = systems.of(arena).games_due(now, free_since)
    running.start_games(arena.id, pairs, club.past.moment)
    started = arena.boards.in_progress().values("game")
    Game.objects.filter(id__in=started).update(started_at=club.past.date)


def _play_games(club: Club, arena: Tournament) -> None:
    """Play the games side by side, each on a copy of the clock, and store them as they end."""
    members, tables = club.regulars_by_id(), []
    for board in arena.boards.in_progress():
        white, black = (members[player] for player in board.players)
        table = Table(copy(club.past), club.rng, str(board.game_id), stores_itself=False)
        club.play_out(table, white, black, BLITZ)
        tables.append(table)
    for table in sorted(tables, key=lambda each: each.state.at):
        table.store()
        club.past.wait(table.state.at - club.past.now())
