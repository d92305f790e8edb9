"""Sets up the demo club's tournaments, and holds those that are played on real boards."""

from datetime import datetime, timedelta

from django.utils import timezone

from chessdada.ops.demo.club import Club
from chessdada.ops.demo.club_nights import result_between
from chessdada.players.groups.authority import CONSOLE
from chessdada.players.models import Player
from lobby.series import editing
from lobby.tournaments import attendance, entries, results, rounds, running, terms
from lobby.tournaments.already_recorded import ANOTHER
from lobby.tournaments.models import Tournament

SWISS_ROUNDS, CHAMPIONSHIP_ROUNDS_PLAYED = 4, 3
DAYS_TO_THE_NEXT_ARENA = 3
LADDER_ROUNDS_PLAYED, LADDER_ABSENTEES = 5, 3


def hold(club: Club) -> None:
    """Add a finished Swiss, a round robin and a ladder in progress, an arena and a series."""
    players = [club.players[each.name] for each in club.regulars if each.full_name]
    now = club.past.moment

    swiss = set_up(players[6:19], "Rapid Open", "swiss", "board", rounds=SWISS_ROUNDS)
    running.start(swiss, now)
    for round in range(1, SWISS_ROUNDS + 1):
        rounds.pair(swiss, round)
        _type_results(club, swiss, round)
    running.finish(swiss, now)

    championship = set_up(players[:6], "Club Championship", "round_robin", "board")
    running.start(championship, now)
    for round in range(1, CHAMPIONSHIP_ROUNDS_PLAYED + 1):
        _type_results(club, championship, round)
    results.confirm(championship, players[0])

    _hold_a_ladder(club, players[:14])

    starts_at = evening_of(timezone.now()) + timedelta(days=DAYS_TO_THE_NEXT_ARENA)
    set_up(players[9:14], "Blitz Arena", "arena", "live", starts_at=starts_at)

    grand_prix = editing.SeriesTerms(
        name="Club Grand Prix",
        tournaments=list(Tournament.objects.values_list("id", flat=True)),
        best=2,
        place_points=[12, 10, 8, 7, 6, 5, 4, 3, 2, 1],
    )
    editing.create(grand_prix, CONSOLE)


def _hold_a_ladder(club: Club, players: list[Player]) -> None:
    ladder = set_up(players, "Club Ladder", "keizer", "board", rated=False)
    running.start(ladder, club.past.moment)
    for round in range(1, LADDER_ROUNDS_PLAYED + 1):
        present = club.rng.sample(players, len(players) - LADDER_ABSENTEES)
        attendance.mark(ladder, round, present, CONSOLE)
        rounds.pair(ladder, round)
        _type_results(club, ladder, round)


def set_up(players: list[Player], name: str, system: str, play: str, **other_terms: object) -> str:
    """Create a tournament that is rated by default, enter the players, and return its id."""
    asked = {"name": name, "system": system, "play": play, "rated": True, "first_color": "white"}
    id = terms.create(terms.Terms.model_validate(asked | other_terms), CONSOLE).id
    entries.enter(id, players, CONSOLE)
    return id


def evening_of(date: datetime) -> datetime:
    """Return the time at which an arena starts on that day."""
    return timezone.localtime(date).replace(hour=19, minute=0, second=0, microsecond=0)


def _type_results(club: Club, id: str, round: int) -> None:
    members = club.regulars_by_id()
    for board in Tournament.objects.get(id=id).boards.open().filter(round=round):
        white, black = (members[player] for player in board.players)
        result = result_between(white, black, club.rng)
        results.type_result(id, round, board.number, result, board.white, recorded_game=ANOTHER)
