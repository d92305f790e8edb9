"""Records the demo club's weekly evening on real boards."""

from random import Random

from chessdada.ops.demo.club import Club
from chessdada.ops.demo.members import Member
from chessdada.web.days import site_date
from games.recording import PlayedGame
from games.rules.terms import Result
from ratings import elo
from ratings.recorded import Batch

DAYS_SINCE_THE_LAST = 3
ATTENDANCE = 0.8
PAIRING_SPREAD = 200  # Members meet others who are about this close in strength.
DRAWS_BETWEEN_EQUALS = 0.2


def hold(club: Club, round: int) -> None:
    """Pair those who have come, and record their results as one batch."""
    rng, day = club.rng, site_date(club.past.date)
    present = [each for each in club.regulars if each.full_name and rng.random() < ATTENDANCE]
    present.sort(key=lambda each: -rng.gauss(each.strength, PAIRING_SPREAD))
    games = []
    for pair in zip(present[::2], present[1::2], strict=False):
        white, black = rng.sample(pair, 2)
        ids = (club.players[white.name].id, club.players[black.name].id)
        games.append(
            PlayedGame(*ids, result_between(white, black, rng), day, "Club night", str(round))
        )
    club.past.wait(60_000)
    list(Batch(games).apply(by=None, at=club.past.date))
    club.past.wait(60_000)


def result_between(white: Member, black: Member, rng: Random) -> Result:
    """Draw a result whose mean score is the one that Elo expects of their strengths."""
    expected = elo.expected(white.strength, black.strength)
    half_of_draws, luck = DRAWS_BETWEEN_EQUALS * min(expected, 1 - expected), rng.random()
    if abs(luck - expected) < half_of_draws:
        return "1/2-1/2"
    return "1-0" if luck < expected else "0-1"
