"""The demo club's tournaments: a finished Swiss, a round robin in progress and a coming arena."""

from datetime import datetime, timedelta

from django.utils import timezone

from chessdada.live.heartbeat import Moment
from chessdada.ops.demo.club import Club
from chessdada.ops.demo.club_nights import result_between
from chessdada.ops.demo.members import Member
from chessdada.players.authority import CONSOLE
from lobby.tournaments import entries, results, rounds, running, terms
from lobby.tournaments.models import Tournament

SWISS_ROUNDS, CHAMPIONSHIP_ROUNDS_PLAYED = 4, 3


def hold(club: Club) -> None:
    """Add the three, as of today."""
    members = [each for each in club.regulars if each.full_name]
    now = Moment(club.past.now(), club.past.beat.outage)

    swiss = _set_up(club, members[6:19], "Rapid Open", "swiss", "board", rounds=SWISS_ROUNDS)
    running.start(swiss, now)
    for round in range(1, SWISS_ROUNDS + 1):
        rounds.pair(swiss, round)
        _type_results(club, swiss, round)
    running.finish(swiss, now)

    championship = _set_up(club, members[:6], "Club Championship", "round_robin", "board")
    running.start(championship, now)
    for round in range(1, CHAMPIONSHIP_ROUNDS_PLAYED + 1):
        _type_results(club, championship, round)
    results.confirm(championship, club.players[members[0].name])

    evening = timezone.localtime().replace(hour=19, minute=0, second=0, microsecond=0)
    _set_up(
        club, members[9:14], "Blitz Arena", "arena", "live", starts_at=evening + timedelta(days=3)
    )


def _set_up(
    club: Club,
    members: list[Member],
    name: str,
    system: str,
    play: str,
    rounds: int | None = None,
    starts_at: datetime | None = None,
) -> str:
    asked = {"name": name, "system": system, "play": play, "rounds": rounds, "starts_at": starts_at}
    id = terms.create(
        terms.Terms.model_validate(asked | {"rated": True, "first_color": "white"}), CONSOLE
    ).id
    entries.enter(id, [club.players[member.name] for member in members], CONSOLE)
    return id


def _type_results(club: Club, id: str, round: int) -> None:
    members = {club.players[member.name].id: member for member in club.regulars}
    for board in Tournament.objects.get(id=id).boards.open().filter(round=round):
        white, black = (members[player] for player in board.players)
        results.type_result(
            id, round, board.number, result_between(white, black, club.rng), board.white
        )
