"""Reads a game's score, in any of the ways that players write one."""

from fractions import Fraction

from chessdada.files import scores
from chessdada.files.sheets import quoted
from chessdada.refusal import BadMessage
from chessdada.words import gettext, gettext_lazy, joined
from ratings.calculators.terms import Color

ADVICE = gettext_lazy("Write 1, ½ or 0.")
COLORS: dict[str, Color] = {"white": "white", "w": "white", "black": "black", "b": "black"}


def read(written: str, color: Color | None = None) -> Fraction:
    """Parse the player's score, and raise a refusal if the text is not one."""
    score = find(written, color)
    if score is None:
        cell = quoted(written)
        raise BadMessage(joined([gettext("%(cell)s is not a score.", cell=cell), ADVICE]), "score")
    return score


def find(written: str, color: Color | None = None) -> Fraction | None:
    """Parse the player's score, or return None if the text is not one.

    Only a result for both sides, such as `1-0`, depends on `color`.
    """
    if (white := scores.of_white(written)) is None:
        return scores.of_one_side(written)
    return 1 - white if color == "black" else white


def is_sided(written: str) -> bool:
    """Say whether the text is a result whose score depends on the player's colour."""
    return find(written) != find(written, "black")
