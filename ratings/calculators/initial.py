"""Calculates the first rating that FIDE gives an unrated player."""

from dataclasses import dataclass
from fractions import Fraction

from chessdada.files.scores import DRAW
from chessdada.refusal import BadMessage
from chessdada.words import gettext
from ratings.calculators import fide
from ratings.calculators.terms import rounded

ADDED_DRAWS, ADDED_OPPONENT = 2, 1800
MIN_GAMES = 5
MAX_FIRST_RATING = 2200


@dataclass(frozen=True)
class InitialRating:
    """A first rating, with its working and whether FIDE would publish it."""

    adjusted_average: float
    adjusted_score: float
    adjusted_games: int
    p: float
    dp: int
    rating: int
    publishable: bool
    notes: list[str]


def rate(average_opponent: Fraction, games: int, score: Fraction) -> InitialRating:
    """Calculate a first rating from a total score, after adding FIDE's two notional draws."""
    average_opponent, score = Fraction(average_opponent), Fraction(score)
    if score < 0:
        raise BadMessage(gettext("The score cannot be below 0."), "score")
    if score > games:
        raise BadMessage(
            gettext("The score cannot exceed the games, %(games)s.", games=games), "score"
        )
    if score % DRAW:
        raise BadMessage(gettext("The score must be in whole or half points."), "score")
    all_games, all_points = games + ADDED_DRAWS, score + ADDED_DRAWS * DRAW
    average = (average_opponent * games + ADDED_OPPONENT * ADDED_DRAWS) / all_games
    p = fide.share(all_points, all_games)
    earned = rounded(average + fide.dp(p))

    missing = []
    if games < MIN_GAMES:
        missing.append(
            gettext(
                "To be published, it needs at least %(min_games)s games against rated players.",
                min_games=MIN_GAMES,
            )
        )
    if score == 0:
        missing.append(gettext("To be published, it needs a score above zero."))
    if earned < fide.LOWEST_LISTED:
        missing.append(
            gettext(
                "To be published, it needs a result of at least %(lowest_listed)s.",
                lowest_listed=fide.LOWEST_LISTED,
            )
        )
    notes = missing.copy()
    if earned > MAX_FIRST_RATING:
        notes.append(
            gettext(
                "The calculation gives %(earned)s, but a first rating is at most "
                "%(max_first_rating)s.",
                earned=earned,
                max_first_rating=MAX_FIRST_RATING,
            )
        )
    return InitialRating(
        adjusted_average=float(average),
        adjusted_score=float(all_points),
        adjusted_games=all_games,
        p=float(p),
        dp=fide.dp(p),
        rating=min(earned, MAX_FIRST_RATING),
        publishable=not missing,
        notes=notes,
    )
