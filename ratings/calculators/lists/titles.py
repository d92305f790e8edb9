"""Separates a list's titles and comments from the lines that were meant as games."""

import re
from itertools import dropwhile

from chessdada.files import sheets
from ratings.calculators import scores
from ratings.calculators.lists import loose

# A bare `#` may also start a game's number, head a column of them, or be a spreadsheet's `#N/A`.
_IGNORABLE = re.compile(
    r"#+ |#+[^\W\d]{2}(?!\w*[/!?])|//|```|sep=.\W*$|[-=_*+|: ]{3,}$", re.IGNORECASE
)
_TOTAL = re.compile(r"(grand |sub)?(totals?|average)\b", re.IGNORECASE)
_EVENT = re.compile(
    r"\b(open|championships?|tournament|congress|festival|memorial|cup|league|club|chess|swiss"
    r"|classic|masters|rapid|blitz|season|results|games|report|section|division|exported)\b",
    re.IGNORECASE,
)
# A title's own number, as in `Round 1`, and a dash before its next word are not scores.
_PUNCTUATION = re.compile(
    r"\b(rounds?|week|day|group|section|division|page) \d+\W*$| [-–—] (?=[^\W\d])", re.IGNORECASE
)
_YEAR = re.compile(r"(19|20)\d\d[.:]?")


def is_ignorable(line: str) -> bool:
    """Say whether a line is a comment, a ruled line, a code fence or a total."""
    text = line.lstrip(loose.PADDING)
    if total := _TOTAL.match(text):  # `Average Joe 1500 1` is a game.
        return not (may_be_game(line) and loose.has_names(loose.words(text[total.end() :])))
    return bool(_IGNORABLE.match(text))


def may_be_game(line: str) -> bool:
    """Say whether a score follows a rating anywhere in the line."""
    plain = _PUNCTUATION.sub(" ", line) if _EVENT.search(line) or _YEAR.search(line) else line
    rest = list(dropwhile(lambda word: not loose.is_rating(word), loose.words(plain)))
    return any(scores.find(word) is not None for word in rest)


def below_titles(lines: dict[int, str]) -> dict[int, str]:
    """Return the lines without the titles at their top."""
    last = next(reversed(lines.values()), "")
    return dict(dropwhile(lambda each: _is_title(each[1], last), lines.items()))


def _is_title(line: str, sample_game: str) -> bool:
    """Say whether a line at the top is a title, judging by a game from the same list.

    A line that shows any sign of being a game with a missing rating or score is not a title.
    """
    if may_be_game(line) or not loose.has_names(loose.words(line)):
        return False
    words = loose.words(_PUNCTUATION.sub(" ", line))
    if any(word.casefold() in loose.UNRATED for word in words):
        return False
    if words and scores.find(words[-1]) is not None:
        return False
    if words[1:] and loose.is_rating(words[-2]) and words[-1].casefold() in ("w", "d", "l"):
        return False
    numbers = [word for word in words if loose.is_number(word)]
    if not numbers or (_EVENT.search(line) and not _EVENT.search(sample_game)):
        return True
    if not any(map(_YEAR.fullmatch, numbers)) or (loose.is_number(words[0]) and len(words) == 2):
        return False
    # What is left is like `Hastings 2025`, which is a player's line where the games have names.
    return not loose.has_names(loose.words(sample_game)) or _count_cells(line) == 1 < _count_cells(
        sample_game
    )


def _count_cells(line: str) -> int:
    return len(re.split(f"[{sheets.SEPARATORS}]", line.strip(loose.PADDING)))
