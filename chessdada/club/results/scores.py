"""Reads a game's result as people write it."""

import re
from fractions import Fraction
from functools import lru_cache

from chessdada.files import cells, scores
from chessdada.files.scores import DRAW, LOSS, WIN
from chessdada.files.sheets import quoted
from chessdada.refusal import BadMessage
from chessdada.words import gettext
from games.rules.terms import Result

BY_WHITES_SCORE: dict[Fraction, Result] = {WIN: "1-0", DRAW: "1/2-1/2", LOSS: "0-1"}
# These name the winner's colour, or say how White did.
WORDS = {
    WIN: "white, w, weiss, wit, blancs, blancas",
    DRAW: "d, r, t, =",
    LOSS: "black, b, l, schwarz, s, zwart, z, noirs, negras",
}
NO_RESULT = {
    "",
    "*",
    "-",
    "?",
    "?-?",
    "p-p",
    "postponed",
    "adjourned",
    "adj",
    "tbc",
    "tbd",
    "tba",
    "v",
    "vs",
}
UNRATED = "unrated"

_WORDS = {word: score for score, words in WORDS.items() for word in words.split(", ")}


@lru_cache(maxsize=1024)
def find(cell: str) -> Result | None:
    """Return the result that a cell says, or None. A lone 1 or 0 does not say whose it is."""
    text = re.sub(r"\s|(?<=[a-z]{3}) ?(wins?|won)$", "", scores.plain(cell[:40]))
    score = _WORDS.get(text, scores.of_white(text))
    if score is None and scores.of_one_side(text) == DRAW:
        score = DRAW
    return None if score is None else BY_WHITES_SCORE[score]


def is_missing(cell: str) -> bool:
    """Say whether a cell says that the game has no result yet."""
    return "".join(scores.plain(cell[:40]).split()) in NO_RESULT


def read(cell: str) -> Result:
    if result := find(cell):
        return result
    if cells.is_date_or_time(cell):
        raise BadMessage(
            gettext(
                "The result %(cell)s has been turned into a date or a time, as spreadsheets do "
                "with 1-0 and 1:0. Format the column as text, and type the results again.",
                cell=quoted(cell),
            )
        )
    raise BadMessage(
        gettext("The result %(cell)s cannot be read. Write 1-0, 0-1 or ½-½.", cell=quoted(cell))
    )


def of_sides(white: str, black: str) -> str:
    """Join White's and Black's scores, of which one may be missing, into one result's text."""
    sides = [white, black]
    if any(each in ("+", "X", "F") or scores.is_forfeit(each) for each in sides):
        return "forfeit"
    if all(map(is_missing, sides)):
        return ""
    read = [scores.LETTERS.get(each.lower(), scores.of_one_side(each)) for each in sides]
    for place in (0, 1):
        if not sides[place] and (other := read[1 - place]) is not None:
            read[place] = 1 - other
    is_read = None not in read and not any(map(is_missing, filter(None, sides)))
    return "-".join(map(str, read) if is_read else filter(None, sides))
