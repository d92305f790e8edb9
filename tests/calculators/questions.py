"""A sound question for each calculator's route, and builders for the games in one."""

from fractions import Fraction

from ratings.calculators import lists
from ratings.calculators.terms import Played

GAMES = [{"opponent": 1580, "score": 1}, {"opponent": 1450, "score": 0.5}]
STAKE = {"rating": 1500, "games": 25, "opponent": 1580}
TOURNAMENT = {"rating": 1500, "k": 20, "games": GAMES}
QUESTIONS = {
    "chessdada": STAKE,
    "chessdada/working": STAKE,
    "game": {"rating": 1500, "opponent": 1580, "score": 1, "k": 20},
    "tournament": TOURNAMENT,
    "tournament.csv": TOURNAMENT,
    "initial": {"average_opponent": 1700, "games": 5, "score": 3.5},
    "uschess": {"rating": 1500, "prior_games": 6, "games": GAMES},
    "curve": {"rating": 1500, "opponent": 1580},
    "list": {"text": "1580 1"},
    "file": {},
}


def played(*games):
    """Each game is an opponent's rating and a score."""
    return [Played(opponent, Fraction(score)) for opponent, score in games]


def games_in(text):
    """The rated games in a pasted list."""
    return lists.examine(text).played()
