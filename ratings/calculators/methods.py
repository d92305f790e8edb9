"""Calculates an expected score by the Elo formula, or by FIDE's table and its rules for gaps."""

from fractions import Fraction

from chessdada.refusal import BadMessage
from ratings import elo
from ratings.calculators import fide
from ratings.calculators.terms import LOWEST, Method

FIDE = ("fide", "fide_rapid")
TOO_WIDE = (
    f"In rapid and blitz, FIDE rates no game with a gap of {fide.FAST_UNRATED_GAP} or more "
    f"if either player is above {fide.FAST_UNRATED_ABOVE}."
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
    notes, gap = [], f"gap of more than {fide.WIDEST_GAP} points"
    if True in capped:
        notes.append(f"FIDE counts a {gap} as {fide.WIDEST_GAP}.")
    if False in capped:
        notes.append(f"From a rating of {fide.UNCAPPED_FROM}, FIDE counts a {gap} in full.")
    return notes


def notes_on_floor(rating: int, new_rating: int, method: Method) -> list[str]:
    """Return notes on the floors that a rating would pass on its way to `new_rating`."""
    notes = []
    if method in FIDE and new_rating < fide.LOWEST_LISTED <= rating:
        notes.append(f"FIDE lists no rating below {fide.LOWEST_LISTED}.")
    if new_rating < LOWEST:
        notes.append(f"The sum gives {new_rating}, but no list would go below its floor.")
    return notes
