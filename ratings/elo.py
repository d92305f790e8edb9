"""Implements the Elo formula for games, stakes and the page that explains them."""

import math

from chessdada.players.bands import FLOOR, is_provisional

K_PROVISIONAL = 40
K_ESTABLISHED = 32
SCALE = 400

WIN, DRAW, LOSS = 1.0, 0.5, 0.0


def expected(rating: int, opponent: int) -> float:
    """Return a player's expected score against an opponent, from 0 to 1."""
    return 1 / (1 + math.pow(10, (opponent - rating) / SCALE))


def k_factor(games: int) -> int:
    """Return the K for a player who has completed this many rated games."""
    return K_PROVISIONAL if is_provisional(games) else K_ESTABLISHED


def change(rating: int, opponent: int, k: int, score: float) -> int:
    """Return the points due for a score, rounded to a whole number, before the floor applies."""
    exact = k * (score - expected(rating, opponent))
    return int(math.copysign(math.floor(abs(exact) + 0.5), exact))


def above_floor(rating: int, due: int) -> int:
    """Return the change `due`, limited so that the rating does not fall below the floor."""
    return max(due, FLOOR - rating)
