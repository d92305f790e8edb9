"""Knows the forms in which lists write a score or a result."""

import re
from fractions import Fraction

from chessdada.files.sheets import normalize

WIN, DRAW, LOSS = Fraction(1), Fraction(1, 2), Fraction(0)
WORDS = {
    WIN: "win, won, +",
    DRAW: "draw, drawn, drew, tie, =, 1/2, remis, remise, unentschieden, nulle, tablas, empate",
    LOSS: "loss, lost, -",
}
LETTERS = {"w": WIN, "d": DRAW, "l": LOSS}
# One of these stands in place of a player.
BYES = {
    *("bye", "not paired", "unpaired", "spielfrei", "freilos", "nicht ausgelost", "exempt"),
    *("non apparié", "descansa", "descanso", "sin emparejar", "vrij", "oneven", "niet ingedeeld"),
    "n n",
}

_WORDS = {word: score for score, words in WORDS.items() for word in words.split(", ")}
_SIGNS = str.maketrans("‐‑‒–—−:⁄,", "-------/.")
_DECIMAL = re.compile(r"\+?(\d(\.\d{0,20})?|\.\d{1,20})(e[+-]?\d{1,2})?", re.ASCII)
# Programs mark a forfeit with signs as in `+:-`, with a letter as in `1F-0F` and `1K`, or in words.
_FORFEIT = re.compile(
    r"[+-][-/]?[+-]|0-0|[01]?[fk]-[01]?[fk]?|[01]-[01]?[fk]|[01][fk]|[01]r-[01]r|x-f|f-x"
    r"|[01]f{0,2}-[01]\(?(f{1,2}|def|w/?o|kl|r)\.?\)?|[01]ff-[01]"
    r"|.*(forfeit|forfait|default|walkover|kampflos|incomparecencia|reglementair|bye).*|(def|wo|ff)-(def|wo|ff)"
)


def plain(written: str) -> str:
    """Return a score in small letters, with one form of each sign and of the decimal point."""
    # A spreadsheet needs an apostrophe before `=`, `+` or `-`.
    return normalize("NFKC", written).translate(_SIGNS).strip().lstrip("'").casefold()


def of_one_side(written: str) -> Fraction | None:
    """Read one side's score, written as a number or a word, or return None."""
    text = plain(written)
    score = Fraction(text) if _DECIMAL.fullmatch(text) else _WORDS.get(text)
    return score if score in (WIN, DRAW, LOSS) else None


def of_white(written: str) -> Fraction | None:
    """Read a result for both sides, such as `1-0`, as White's score, or return None."""
    first, _, second = plain(written).replace("=/=", "=-=").partition("-")
    if not all(re.search(r"[\d=]", each) for each in (first, second)):  # `+:-` is a forfeit.
        return None
    white, black = of_one_side(first), of_one_side(second)
    return None if white is None or black is None or white + black != 1 else white


def is_forfeit(written: str) -> bool:
    return _FORFEIT.fullmatch("".join(plain(written[:40]).split())) is not None


def is_bye(name: str) -> bool:
    """Say whether a player's cell stands for nobody, as `( not paired )` does."""
    words = " ".join(re.findall(r"[^\W\d_]+", name[:40].casefold()))
    return words in BYES or words.endswith("point bye")
