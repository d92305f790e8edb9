"""The Elo formula. Games, stakes and the page that explains them all take their numbers here."""

import math

from chessdada.players.bands import FLOOR, is_provisional

K_PROVISIONAL = 40
K_ESTABLISHED = 32
SCALE = 400

WIN, DRAW, LOSS = 1.0, 0.5, 0.0


def expected(rating: int, opponent: int) -> float:
    return 1 / (1 + math.pow(10, (opponent - rating) / SCALE))


def k_factor(games: int) -> int:
    """The K for a player who has completed this many rated games."""
    return K_PROVISIONAL if is_provisional(games) else K_ESTABLISHED


def change(rating: int, opponent: int, k: int, score: float) -> int:
    """The points due for a score, to the nearest whole one, before the floor."""
    exact = k * (score - expected(rating, opponent))
    return int(math.copysign(math.floor(abs(exact) + 0.5), exact))


def above_floor(rating: int, due: int) -> int:
    """As much of a change as the floor allows."""
    return max(due, FLOOR - rating)
