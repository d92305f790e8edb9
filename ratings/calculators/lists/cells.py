"""Reads the short forms of a tournament card, which only their column makes clear."""

import re
from collections.abc import Callable, Iterable
from fractions import Fraction

from chessdada.files import names
from chessdada.files.scores import LETTERS
from chessdada.files.sheets import quoted
from chessdada.refusal import BadMessage
from ratings.calculators import scores
from ratings.calculators.lists import loose
from ratings.calculators.terms import Color

# Chess-Results writes `s`, for the German "schwarz", in every language.
_COLORS: dict[str, Color] = {**scores.COLORS, "s": "black"}
_COLOR_AND_SCORE = re.compile(r"([wbs])\s+([\d½].*)", re.IGNORECASE)


def score_in(cell: str, color: Callable[[], Color | None]) -> Fraction:
    """Parse a score, which may also be `W`, `D` or `L`, or follow a colour as in `w 1`.

    `color` is asked for the player's colour only if the result is for both sides, such as `0-1`.
    """
    if cell.casefold() in LETTERS:
        return LETTERS[cell.casefold()]
    if both := _COLOR_AND_SCORE.fullmatch(cell):
        return scores.read(both[2], color_in(both[1]))
    return scores.read(cell, color() if scores.is_sided(cell) else None)


def bare_rating(cell: str) -> str:
    """Return a cell's rating, which may follow a name, as in `Ada Lind (1655)`."""
    return names.without_marks(cell)[1] or cell


def has_ratings(column: Iterable[str]) -> bool:
    return any(loose.is_rating(bare_rating(cell)) for cell in column)


def color_in(cell: str) -> Color | None:
    """Parse a colour, or return None for an empty cell."""
    if cell and cell.casefold() not in _COLORS:
        raise BadMessage(f"The colour {quoted(cell)} is not white or black.")
    return _COLORS.get(cell.casefold())
