"""Moves an arena along: finds who is free, pairs them, and starts their games."""

from django.db.models import Max

from chessdada.live.heartbeat import Moment
from chessdada.players.models import Player
from lobby.models import Block, Presence, Seat
from lobby.moderation import blocks
from lobby.tournaments import playing, running
from lobby.tournaments.live_rounds import BOARDS_PER_TRANSACTION, Whereabouts
from lobby.tournaments.models import Board, Tournament, changing
from lobby.tournaments.reading import Reading
from lobby.tournaments.rules import arena

Pairs = list[tuple[int, int]]  # of players' ids, with White first


def is_over(tournament: Tournament, now: int) -> bool:
    return (tournament.due_at or 0) <= now


def pairs_due(tournament: Tournament, free_since: dict[int, int], now: int) -> list[Pairs]:
    """Return the games to start, in lots of one transaction each.

    `free_since` is this process's note of when each player was first seen in no game.
    """
    entered = tournament.entrants.filter(absence="").values("player")
    seated = Seat.objects.filter(player__in=entered).exclude(table__game=None)
    idle = set(entered.values_list("player", flat=True)) - set(
        seated.values_list("player", flat=True)
    )
    for player in free_since.keys() - idle:
        del free_since[player]
    for player in idle:
        free_since.setdefault(player, now)
    connected = Presence.objects.connected().filter(player__in=entered)
    free = idle.intersection(connected.values_list("player", flat=True))
    is_fresh = not tournament.boards.exists()
    if len(free) < 2 or not (
        is_fresh or any(now - free_since[id] >= arena.GATHER_MS for id in free)
    ):
        return []
    reading = Reading(tournament)
    waited = {player: arena.GATHER_MS if is_fresh else now - free_since[player] for player in free}
    are_playing = any(not game.result for game in reading.arena_games)
    found = arena.pairs(_waiters(reading, waited), others_are_playing=are_playing)
    pairs = [
        (reading.entrant(white).player_id, reading.entrant(black).player_id)
        for white, black in arena.with_colors(found, reading.arena_games)
    ]
    return [
        pairs[at : at + BOARDS_PER_TRANSACTION]
        for at in range(0, len(pairs), BOARDS_PER_TRANSACTION)
    ]


def _waiters(reading: Reading, waited: dict[int, int]) -> list[arena.Waiter]:
    numbers, last_opponents = reading.numbers, {}
    for game in reading.arena_games:
        last_opponents[game.white], last_opponents[game.black] = game.black, game.white
    entered = reading.tournament.entrants.values("player")
    blocked = Block.objects.filter(player__in=entered, blocked__in=entered).values_list(
        "player", "blocked"
    )
    unwilling = [(numbers.get(one, 0), numbers.get(other, 0)) for one, other in blocked]
    apart, present = blocks.both_ways([*reading.apart, *unwilling]), set(reading.present)
    return [
        arena.Waiter(
            number, waited[id], last_opponents.get(number), frozenset(apart.get(number, ()))
        )
        for number in (standing.player for standing in reading.standings)
        if number in present and (id := reading.entrant(number).player_id) in waited
    ]


def start_games(id: str, pairs: Pairs, moment: Moment) -> None:
    """Start the games of those pairs who are still free. Another process may have been first."""
    with changing(id) as tournament:
        running.allow_for_outages(tournament, moment)
        if tournament.held or not tournament.is_running or is_over(tournament, moment.now):
            return
        players = Player.objects.lock(*(player for pair in pairs for player in pair))
        free, room = (
            Whereabouts.of(tournament, list(players), moment.now).free,
            playing.room_of(tournament),
        )
        number = tournament.boards.filter(round=1).aggregate(last=Max("number"))["last"] or 0
        for white, black in (pair for pair in pairs if free.issuperset(pair)):
            number += 1
            board = Board(
                tournament=tournament, round=1, number=number, white_id=white, black_id=black
            )
            playing.start_game(tournament, board, room, moment)


def end(id: str, moment: Moment) -> None:
    """Finish an arena whose time is up, once its last game has been played out."""
    with changing(id) as tournament:
        running.allow_for_outages(tournament, moment)
        is_due = tournament.is_running and is_over(tournament, moment.now)
        if is_due and not tournament.boards.open().exists():
            running.close(tournament)
