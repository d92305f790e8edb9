"""Reads a result as people write it."""

import re

from chessdada.files.sheets import normalize, quoted
from chessdada.refusal import BadMessage
from games.rules.terms import Result

SPELLINGS: dict[Result, tuple[str, ...]] = {
    "1-0": ("1-0", "1.0-0.0", "white", "whitewins", "whitewon", "whitewin"),
    "0-1": ("0-1", "0.0-1.0", "black", "blackwins", "blackwon", "blackwin"),
    "1/2-1/2": (
        *("1/2-1/2", "0.5-0.5", ".5-.5", "1/2", "0.5", "=", "=-=", "=/="),
        *("draw", "drawn", "remis"),
    ),
}
NO_RESULT = ("", "*", "-", "?", "p-p", "postponed")
BYES = ("bye", "spielfrei", "not paired")  # in place of a player

_RESULTS = {spelling: result for result, known in SPELLINGS.items() for spelling in known}
_FORFEIT = re.compile(
    r"[+-][-/]?[+-]|0-0|.*(forfeit|default|walkover|bye).*"
    r"|[01]f{0,2}-[01]\(?(f{1,2}|def|w/?o)\.?\)?|[01]f{1,2}-[01]"
)
_DATE_OR_TIME = re.compile(
    r"\d\d?:\d\d.*|\d+[-/.]\d+[-/.]\d+.*|\d+[-/. ]+[^\W\d]{3,}.*"
    r"|[^\W\d]{3,}[-/. ]+\d+|\d{5}|0[.,]0\d{3,}"
)


def is_forfeit(cell: str) -> bool:
    return _FORFEIT.fullmatch(_plain(cell)) is not None


def read(cell: str) -> Result | None:
    """Return a result, or None if the cell says that there is none yet."""
    text = _plain(cell)
    if text in _RESULTS or text in NO_RESULT:
        return _RESULTS.get(text)
    if _DATE_OR_TIME.fullmatch(cell[:40].lower()):
        raise BadMessage(
            f"The result {quoted(cell)} has been turned into a date or a time, as spreadsheets do "
            "with 1-0 and 1:0. Format the column as text, and type the results again."
        )
    raise BadMessage(f"The result {quoted(cell)} cannot be read. Write 1-0, 0-1 or ½-½.")


def _plain(cell: str) -> str:
    text = re.sub(r"\s", "", normalize("NFKC", cell[:40]).casefold()).lstrip("'")
    return re.sub("[:\u2010-\u2015\u2212]", "-", text).replace("\u2044", "/").replace(",", ".")
