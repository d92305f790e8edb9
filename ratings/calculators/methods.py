"""Calculates an expected score by the Elo formula, or by FIDE's table and its rules for gaps."""

from fractions import Fraction

from chessdada.refusal import BadMessage
from chessdada.words import gettext, gettext_lazy
from ratings import elo
from ratings.calculators import fide
from ratings.calculators.terms import LOWEST, Method

FIDE = ("fide", "fide_rapid")
TOO_WIDE = gettext_lazy(
    "In rapid and blitz, FIDE rates no game with a gap of %(fast_unrated_gap)s or more if either "
    "player is above %(fast_unrated_above)s.",
    fast_unrated_gap=fide.FAST_UNRATED_GAP,
    fast_unrated_above=fide.FAST_UNRATED_ABOVE,
)


def is_rated(rating: int, opponent: int, method: Method) -> bool:
    return method != "fide_rapid" or fide.is_rated_in_rapid(rating, opponent)


def expected(rating: int, opponent: int, method: Method) -> Fraction:
    """Return the player's expected score by `method`, and refuse an unknown method."""
    if method in FIDE:
        return fide.expected(rating, opponent, rapid=method == "fide_rapid")
    if method != "formula":
        raise BadMessage(f"The method is formula, fide or fide_rapid, not {method!r}.", "method")
    # One float serves both sides, so that opposite gaps cancel and leave a half point exact.
    weaker = Fraction(elo.expected(min(rating, opponent), max(rating, opponent)))
    return weaker if rating <= opponent else 1 - weaker


def counted_gap(rating: int, opponent: int, method: Method) -> int:
    """Return the player's lead in rating, as `method` counts it."""
    if method in FIDE:
        return fide.counted_gap(rating, opponent, rapid=method == "fide_rapid")
    return rating - opponent


def notes_on_gaps(pairs: list[tuple[int, int]], method: Method) -> list[str]:
    """Return notes on how the 400-point rule treated these (rating, opponent) pairs."""
    wide = [rating for rating, opponent in pairs if abs(rating - opponent) > fide.WIDEST_GAP]
    if method not in FIDE:
        return []
    capped = {fide.is_capped(rating, rapid=method == "fide_rapid") for rating in wide}
    notes, gap = [], fide.WIDEST_GAP
    if True in capped:
        notes.append(gettext("FIDE counts a gap of more than %(gap)s points as %(gap)s.", gap=gap))
    if False in capped:
        notes.append(
            gettext(
                "From a rating of %(uncapped_from)s, FIDE counts a gap of more than %(gap)s "
                "points in full.",
                uncapped_from=fide.UNCAPPED_FROM,
                gap=gap,
            )
        )
    return notes


def notes_on_floor(rating: int, new_rating: int, method: Method) -> list[str]:
    """Return notes on the floors that a rating would pass on its way to `new_rating`."""
    notes = []
    if method in FIDE and new_rating < fide.LOWEST_LISTED <= rating:
        notes.append(
            gettext(
                "FIDE lists no rating below %(lowest_listed)s.", lowest_listed=fide.LOWEST_LISTED
            )
        )
    if new_rating < LOWEST:
        notes.append(
            gettext(
                "The sum gives %(new_rating)s, but no list would go below its floor.",
                new_rating=new_rating,
            )
        )
    return notes
