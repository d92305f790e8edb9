"""Knows the forms of a list's cells: empty ones, ratings, and the names of groups."""

import re
from typing import NamedTuple

from chessdada.files import sheets
from chessdada.words import gettext

BLANKS = {"", "-", "--", "---", "–", "—", "?", "n/a", "#n/a", "na", "n.a.", "none", "null", "nan"}
UNRATED = {"unrated", "unr", "unr.", "unrat.", "ur", "nr", "new", "nc", "ohne", "restp."}

# These are a number of games, as in US Chess's `812P12` and `1104/18`, the count of a DWZ's
# evaluations in `1764-48`, the French and English categories in `1654 F`, and marks of doubt.
_RATING_MARK = re.compile(
    r"(?<=\d{3})(?:\s?\(?[P/]\s?(?P<games>\d{1,2})\)?|\s?-\s?\d{1,3}|\s?\(\d{1,3}\)"
    r"|\s?\(?[ACEFKNPRU]\)?\*?|\s?\(prov\w*\.?\)|\s?[?:*]{1,3})$",
    re.IGNORECASE,
)
_GROUP = re.compile(
    r"(class|form|year|grade|group|team|section|squad|klasse|gruppe|jahrgang|classe|groupe|équipe"
    r"|clase|grupo|curso|equipo|klas|groep)(\s*:\s*\S.{0,30}|\s+(\S*\d.{0,20}|\w{1,3}))"
    r"|\d{1,2}\s?[^\W\d_]|\d{1,2}(th|st|nd|rd|e|ème|º|\.) ?(grade|klasse|classe|\w)?"
    r"|(u|under)[ -]?\d{1,4}s?|[a-z] team|juniors|seniors|adults|beginners|advanced|intermediate"
    r"|jugend|senioren|junioren|erwachsene|jeunes|adultes|infantiles|adultos|jeugd",
    re.IGNORECASE,
)
_DATE_OR_TIME = re.compile(
    r"\d\d?:\d\d.*|\d+[-/.]\d+[-/.]\d+.*|\d\d?[-/.] ?[^\W\d]{3,4}\.?([-/. ]\d+)?"
    r"|[^\W\d]{3}[-/. ]\d\d|\d{5}|0[.,]0\d{3,}"
)


class MarkedRating(NamedTuple):
    rating: int
    games: int = 0  # if its mark says how many there were


def is_blank(cell: str) -> bool:
    return cell.casefold() in BLANKS


def is_unrated(cell: str) -> bool:
    """Say whether a cell stands for no rating, as `0`, `Unr.` and `n/a` do."""
    is_zero = re.fullmatch(r"0+([.,]0+|\s?-\s?0+)?|[-–—]+", cell)
    return bool(is_zero) or is_blank(cell) or cell.casefold() in UNRATED


def rating(cell: str, lowest: int, highest: int) -> MarkedRating:
    """Read a rating with any mark that a federation adds, or raise `BadMessage`."""
    if len(cell) > 2 and cell[0] + cell[-1] == "()":
        cell = cell[1:-1]
    mark = _RATING_MARK.search(cell[:40])
    number = sheets.whole_number(
        cell[: mark.start()] if mark else cell, gettext("The rating"), lowest, highest
    )
    return MarkedRating(number, int(mark["games"] or 0) if mark else 0)


def names_a_group(text: str) -> bool:
    """Say whether a title is plainly a group's name, such as `Class 7B` or `Juniors`."""
    return _GROUP.fullmatch(text.rstrip(": ")) is not None


def is_date_or_time(cell: str) -> bool:
    """Say whether a cell looks like what a spreadsheet makes of `1-0`, `1:0` or `5-1`."""
    return _DATE_OR_TIME.fullmatch(cell[:40]) is not None
