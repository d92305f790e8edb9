"""Reads a game's score, in any of the ways that players write one."""

import re
from fractions import Fraction

from chessdada.files.sheets import normalize, quoted
from chessdada.refusal import BadMessage
from ratings.calculators.terms import DRAW, LOSS, WIN, Color

ADVICE = "Write 1, ½ or 0"
COLORS: dict[str, Color] = {"white": "white", "w": "white", "black": "black", "b": "black"}

_WORDS = {
    **dict.fromkeys(("win", "won", "+"), WIN),
    **dict.fromkeys(("draw", "drawn", "drew", "=", "1/2"), DRAW),
    **dict.fromkeys(("loss", "lost", "-"), LOSS),
}
_SIGNS = str.maketrans("‐‑‒–—−:⁄,", "-------/.")
_DECIMAL = re.compile(r"\+?(\d(\.\d{0,20})?|\.\d{1,20})(e[+-]?\d{1,2})?", re.ASCII)


def read(written: str, color: Color | None = None) -> Fraction:
    """Parse the player's score, and raise a refusal if the text is not one."""
    score = find(written, color)
    if score is None:
        raise BadMessage(f"{quoted(written)} is not a score. {ADVICE}.", "score")
    return score


def find(written: str, color: Color | None = None) -> Fraction | None:
    """Parse the player's score, or return None if the text is not one.

    Only a result for both sides, such as `1-0`, depends on `color`.
    """
    # A spreadsheet needs an apostrophe before `=`, `+` or `-`.
    text = normalize("NFKC", written).translate(_SIGNS).strip().lstrip("'").casefold()
    if (score := _one_side(text)) is not None:
        return score
    first, _, second = text.partition("-")
    if not (first[:1].isdigit() and second[-1:].isdigit()):  # `+:-` is a forfeit.
        return None
    white, black = _one_side(first.strip()), _one_side(second.strip())
    if white is None or black is None or white + black != 1:
        return None
    return black if color == "black" else white


def is_sided(written: str) -> bool:
    """Say whether the text is a result whose score depends on the player's colour."""
    return find(written) != find(written, "black")


def _one_side(text: str) -> Fraction | None:
    """Parse one side's score, written as a number or a word, or return None."""
    score = Fraction(text) if _DECIMAL.fullmatch(text) else _WORDS.get(text)
    return score if score in (WIN, DRAW, LOSS) else None
