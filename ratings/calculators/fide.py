"""Implements FIDE's tables and its rules for K, from the Rating Regulations."""

from bisect import bisect_left
from dataclasses import dataclass
from fractions import Fraction

from chessdada.refusal import BadMessage
from chessdada.words import gettext, gettext_lazy, joined
from ratings.calculators.terms import rounded

EDITION = gettext_lazy("March 2024, as amended in October 2025")

LOWEST_LISTED = 1400
WIDEST_GAP = 400
UNCAPPED_FROM = 2650
# Rapid and blitz leave out a game with this gap or more, if either player is above this rating.
FAST_UNRATED_GAP, FAST_UNRATED_ABOVE = 600, 2600
MAX_K_TIMES_GAMES = 700  # in one rating period

K_NEW, K_USUAL, K_TOP = 40, 20, 10
TOP_RATING = 2400
JUNIOR_AGE, JUNIOR_BELOW = 18, 2300
NEW_FOR_GAMES = 30
WHO_HAS = {
    K_NEW: gettext_lazy(
        "Before %(new_for_games)s games, and juniors under %(junior_below)s",
        new_for_games=NEW_FOR_GAMES,
        junior_below=JUNIOR_BELOW,
    ),
    K_USUAL: gettext_lazy("Most players under %(top_rating)s", top_rating=TOP_RATING),
    K_TOP: gettext_lazy("Anyone who has reached %(top_rating)s", top_rating=TOP_RATING),
}

# The widest gap at which the stronger player is expected to score 0.50, 0.51 and so on to 0.99.
GAPS = (
    *(3, 10, 17, 25, 32, 39, 46, 53, 61, 68),
    *(76, 83, 91, 98, 106, 113, 121, 129, 137, 145),
    *(153, 162, 170, 179, 188, 197, 206, 215, 225, 235),
    *(245, 256, 267, 278, 290, 302, 315, 328, 344, 357),
    *(374, 391, 411, 432, 456, 484, 517, 559, 619, 735),
)
# The gap that a share of 0.50, 0.51 and so on to 1.00 stands for.
DP = (
    *(0, 7, 14, 21, 29, 36, 43, 50, 57, 65),
    *(72, 80, 87, 95, 102, 110, 117, 125, 133, 141),
    *(149, 158, 166, 175, 184, 193, 202, 211, 220, 230),
    *(240, 251, 262, 273, 284, 296, 309, 322, 336, 351),
    *(366, 383, 401, 422, 444, 470, 501, 538, 589, 677),
    800,
)


@dataclass(frozen=True)
class Factor:
    """A value of K, and the reason why it applies."""

    k: int
    reason: str | None = None  # None for a K that the caller chose


def is_capped(rating: int, *, rapid: bool = False) -> bool:
    """Say whether the 400-point rule applies to a player. In rapid and blitz it always does."""
    return rapid or rating < UNCAPPED_FROM


def is_rated_in_rapid(rating: int, opponent: int) -> bool:
    return abs(rating - opponent) < FAST_UNRATED_GAP or max(rating, opponent) <= FAST_UNRATED_ABOVE


def counted_gap(rating: int, opponent: int, *, rapid: bool = False) -> int:
    """Return the player's lead in rating over the opponent, after FIDE's 400-point rule."""
    gap = rating - opponent
    return max(-WIDEST_GAP, min(gap, WIDEST_GAP)) if is_capped(rating, rapid=rapid) else gap


def expected(rating: int, opponent: int, *, rapid: bool = False) -> Fraction:
    """Return the player's expected score from FIDE's table. `rapid` covers blitz too."""
    gap = counted_gap(rating, opponent, rapid=rapid)
    stronger = Fraction(50 + bisect_left(GAPS, abs(gap)), 100)
    return stronger if gap >= 0 else 1 - stronger


def share(score: Fraction, games: int) -> Fraction:
    """Return FIDE's p: the score per game, rounded to hundredths."""
    return Fraction(rounded(100 * score / games), 100)


def dp(p: Fraction) -> int:
    """Return FIDE's dp: the rating difference that a score of `p` stands for."""
    above_half = int(100 * p) - 50
    return DP[above_half] if above_half >= 0 else -DP[-above_half]


def k_factor(rating: int, rated_games: int | None, junior: bool, reached_2400: bool) -> Factor:
    """Return a player's K, with the reason. Refuse if it depends on a missing `rated_games`."""
    if rating >= TOP_RATING:
        return Factor(
            K_TOP,
            gettext(
                "K is %(k_top)s at a rating of %(top_rating)s or more.",
                k_top=K_TOP,
                top_rating=TOP_RATING,
            ),
        )
    if reached_2400:
        return Factor(
            K_TOP,
            gettext(
                "K stays %(k_top)s for good once a rating has reached %(top_rating)s.",
                k_top=K_TOP,
                top_rating=TOP_RATING,
            ),
        )
    if junior and rating < JUNIOR_BELOW:
        return Factor(
            K_NEW,
            gettext(
                "K is %(k_new)s for a junior rated under %(junior_below)s, until the end of the "
                "year in which they turn %(junior_age)s.",
                k_new=K_NEW,
                junior_below=JUNIOR_BELOW,
                junior_age=JUNIOR_AGE,
            ),
        )
    if rated_games is None:
        raise BadMessage(gettext("K depends on the number of rated games."), "rated_games")
    if rated_games < NEW_FOR_GAMES:
        return Factor(
            K_NEW,
            gettext(
                "K is %(k_new)s until %(new_for_games)s rated games are completed.",
                k_new=K_NEW,
                new_for_games=NEW_FOR_GAMES,
            ),
        )
    reason = gettext(
        "K is %(k_usual)s after %(new_for_games)s games, while a rating is under %(top_rating)s.",
        k_usual=K_USUAL,
        new_for_games=NEW_FOR_GAMES,
        top_rating=TOP_RATING,
    )
    if junior:
        reason = joined(
            [
                reason,
                gettext(
                    "A junior’s %(k_new)s applies only under %(junior_below)s.",
                    k_new=K_NEW,
                    junior_below=JUNIOR_BELOW,
                ),
            ]
        )
    return Factor(K_USUAL, reason)


def k_in_period(k: int, games: int) -> int:
    """Return `k`, lowered if need be to keep K times the games within FIDE's limit for a period."""
    return min(k, MAX_K_TIMES_GAMES // games)
