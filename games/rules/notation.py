"""Writes a move with the letters that its reader's language has for the pieces."""

from chessdada.words import joined, pgettext_lazy

LETTERS = {
    "K": pgettext_lazy("the king’s letter", "K"),
    "Q": pgettext_lazy("the queen’s letter", "Q"),
    "R": pgettext_lazy("the rook’s letter", "R"),
    "B": pgettext_lazy("the bishop’s letter", "B"),
    "N": pgettext_lazy("the knight’s letter", "N"),
}


def in_local_letters(san: str) -> str:
    """Return a move such as `Nf3`, which in German is `Sf3`."""
    return joined((LETTERS.get(sign, sign) for sign in san), "")
