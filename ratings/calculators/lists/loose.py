"""Reads a game from a line with no header to explain it: a rating, and after it a score."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import pairwise, takewhile

from chessdada.files import cells, sheets
from chessdada.files.scores import LETTERS
from chessdada.files.sheets import quoted
from chessdada.refusal import BadMessage, Refusal
from chessdada.words import gettext, joined
from ratings.calculators import scores
from ratings.calculators.lists import unrated
from ratings.calculators.lists.reading import LeftOut, Readers
from ratings.calculators.terms import HIGHEST, LOWEST, Color, Played

PADDING = f'{sheets.SEPARATORS} \u00a0"'
MIN_LINES_TO_PROVE_NUMBERING = 3

_SPACED_RESULT = re.compile(r"(?<![\w.])(1|0|½|1/2) [-–—:] (1|0|½|1/2)(?![\w.])")
_PART = r'[^ \t;|,"()\[\]]'
# A comma is either part of any number that it stands in, or only of a score such as `0,5`.
_COMMAS_IN_NUMBERS = re.compile(rf"(?:{_PART}|(?<=\d),(?=\d))+")
_COMMAS_BETWEEN_CELLS = re.compile(rf"(?:0,5|[01],0)0*(?!{_PART})|{_PART}+")
_HARD_SPACE = re.compile(r"(?<!\d)[\u00a0\u202f]|[\u00a0\u202f](?!\d{3}(?!\d))")
_NUMBER = re.compile(r"'?[-+−]?[.,]?\d[\d.,'’_\u00a0\u202f]*(e[+-]?\d+)?[?:]?", re.IGNORECASE)
_DATE = re.compile(r"\d{1,4}\.\d{1,2}\.\d{2,4}\.?")
_COUNT = re.compile(r"(\d{1,3})(?:[.:]|\.0)?")


@dataclass(frozen=True)
class ListFormat:
    """Holds what a whole list shows about its format, which a single line cannot."""

    numbered: bool = False  # Each line starts with its round.
    colored: bool = False  # Each line has the player's colour.
    named: bool = False  # Some line has a word that is neither a colour nor a score.
    lettered: bool = False  # Each game's score is W, D or L. A lone W could be the colour.

    @classmethod
    def of(cls, lines: Iterable[str], numbered: bool, colored: bool) -> "ListFormat":
        """Infer the format from the lines. `numbered` and `colored` pass on what a header says."""
        split = [words(line) for line in lines]
        colors = [_colors(each) for each in split]
        alternate = all(colors) and len({color for each in colors for color in each}) > 1
        letters = [_letter(each) for each in split if _ratings(each)]
        lettered = all(letters) and (len(letters) > 1 or letters != ["w"])
        named = any(map(has_names, split))
        return cls(numbered or _are_numbered(split), colored or alternate, named, lettered)


def words(line: str, pattern: re.Pattern[str] = _COMMAS_BETWEEN_CELLS) -> list[str]:
    """Split a line into words, keeping a result such as `1 - 0` together."""
    return pattern.findall(_SPACED_RESULT.sub(r"\1-\2", _HARD_SPACE.sub(" ", line)))


def is_number(word: str) -> bool:
    """Say whether a word looks like a number, and not like a date."""
    return bool(_NUMBER.fullmatch(word)) and not _DATE.fullmatch(word)


def has_names(parts: list[str]) -> bool:
    """Say whether any part is a word that is neither a colour nor a score."""
    return any(
        part[0].isalpha() and part.casefold() not in scores.COLORS and scores.find(part) is None
        for part in parts
    )


def rating_in(cell: str) -> int:
    """Parse a rating, or raise a refusal. It may be marked, as in `1720?`, `1720P12` or `1720*`."""
    return cells.rating(cell, LOWEST, HIGHEST).rating


def is_rating(cell: str) -> bool:
    # This rules out most words cheaply, since raising a refusal is slow.
    if len(cell) < len(str(LOWEST)) or cell[0].isalpha():
        return False
    with suppress(Refusal):
        return bool(rating_in(cell))
    return False


def readers(lines: dict[int, str], numbered: bool = False, colored: bool = False) -> Readers:
    """Return a function to read each line, in the format that the lines have together."""
    list_format = ListFormat.of(lines.values(), numbered, colored)
    return {number: partial(_read, line, list_format) for number, line in lines.items()}


def _read(line: str, list_format: ListFormat) -> Played:
    """Read the game on a line. Commas are tried as parts of numbers first, then as separators."""
    with suppress(Refusal):
        return _game(words(line, _COMMAS_IN_NUMBERS), list_format)
    return _game(words(line), list_format)


def notes_on_colors(lines: Iterable[str]) -> list[str]:
    """Return a note if the lines have results for both sides, such as `1-0`, but no colours."""
    found = {word.casefold() for line in lines for word in words(line)}
    if found & scores.COLORS.keys() or not any(map(scores.is_sided, found)):
        return []
    return [gettext("The list gives no colours, so 1-0 is read as your win and 0-1 as your loss.")]


def _game(parts: list[str], list_format: ListFormat) -> Played:
    """Read a game from a line's words, and refuse any that could be read in two ways."""
    unrated.check_words([*parts, *map(" ".join, pairwise(parts))])
    if list_format.numbered and parts and _COUNT.fullmatch(parts[0]) and _ratings(parts[1:]):
        parts = parts[1:]
    if not _ratings(parts) and any(part.casefold().lstrip("#") == "n/a" for part in parts):
        raise LeftOut(unrated.UNRATED)
    place = _place_of_rating(parts)
    before, rating, after = parts[:place], parts[place], parts[place + 1 :]
    for part in filter(is_number, before):
        if not _COUNT.fullmatch(part):
            raise BadMessage(
                gettext("%(part)s is neither a round nor a rating. Remove it.", part=quoted(part))
            )
    if before and is_rating(both := f"{before[-1]} {rating}"):
        whole, round = rating_in(both), before[-1]
        raise BadMessage(
            gettext(
                "The rating could be %(whole)s, or %(rating)s in round %(round)s. Write it in "
                "digits alone, or add a header.",
                whole=whole,
                rating=rating,
                round=round,
            )
        )
    return Played(rating_in(rating), _score(before, after, list_format))


def _ratings(parts: list[str]) -> list[int]:
    """Return the indexes of the parts that could be ratings."""
    return [place for place, part in enumerate(parts) if is_rating(part)]


def _place_of_rating(parts: list[str]) -> int:
    """Return the index of the one rating, and refuse a line that has none or several."""
    match _ratings(parts):
        case [only]:
            return only
        case [first, second, *_]:
            one, other = quoted(parts[first]), quoted(parts[second])
            raise BadMessage(
                gettext(
                    "%(one)s and %(other)s could each be the opponent’s rating. Keep one, or "
                    "choose columns.",
                    one=one,
                    other=other,
                )
            )
    numbers = [part for part in parts if is_number(part) and scores.find(part) is None]
    cell = quoted(max(numbers, key=len, default=""))
    hint = gettext("%(cell)s is not a rating.", cell=cell) if numbers else ""
    raise BadMessage(
        joined(
            [
                gettext(
                    "There is no opponent’s rating from %(lowest)s to %(highest)s.",
                    lowest=LOWEST,
                    highest=HIGHEST,
                ),
                hint,
            ]
        )
    )


def _score(before: list[str], after: list[str], list_format: ListFormat) -> Fraction:
    """Return the player's score, given the words before and after the rating."""
    match [part for part in after if is_number(part) or scores.find(part) is not None]:
        case [written]:
            if not scores.is_sided(written):
                return scores.read(written)
            return scores.read(written, _color(before, after, list_format))
        case [first, second, *_]:
            one, other = quoted(first), quoted(second)
            raise BadMessage(
                gettext(
                    "%(one)s and %(other)s both follow the rating. Keep only the score, or choose "
                    "columns.",
                    one=one,
                    other=other,
                )
            )
    if list_format.lettered and (letter := _letter(after)):
        return LETTERS[letter]
    cell = quoted(after[-1]) if after else ""
    hint = gettext("%(cell)s is not a score.", cell=cell) if after else ""
    raise BadMessage(joined([gettext("No score follows the rating."), hint, scores.ADVICE]))


def _letter(parts: list[str]) -> str:
    """Return the last W, D or L that follows a line's last number, in small letters, or ""."""
    last = takewhile(lambda part: not part[0].isdigit(), reversed(parts))
    return next((part.casefold() for part in last if part.casefold() in LETTERS), "")


def _color(before: list[str], after: list[str], list_format: ListFormat) -> Color | None:
    """Return "black" if the player clearly had Black, or None if no word says so.

    It raises a refusal if a word might mean Black, but might not.
    """
    colors = _colors(before + after)
    if "black" not in colors:
        return None
    # Among other words, "Black" or "B" may be part of a name.
    alone = not (list_format.named if _colors(before) else has_names(after))
    if len(colors) == 1 and (list_format.colored or alone):
        return "black"
    raise BadMessage(
        gettext("It is not clear whether you had Black. Write 1, ½ or 0 for your own score.")
    )


def _colors(parts: list[str]) -> list[Color]:
    return [scores.COLORS[key] for part in parts if (key := part.casefold()) in scores.COLORS]


def _are_numbered(lines: list[list[str]]) -> bool:
    """Say whether every line starts with its round.

    This decides whether `1,850,1` is round 1 against 850, or may be a rating of 1,850.
    """
    starts = [_COUNT.fullmatch(each[0]) if each and _ratings(each[1:]) else None for each in lines]
    counts = [int(start[1]) for start in starts if start]
    if len(counts) < len(lines) or any(one >= next for one, next in pairwise(counts)):
        return False
    if counts and counts[0] >= LOWEST:
        return False
    return len(counts) >= MIN_LINES_TO_PROVE_NUMBERING or any(
        not is_rating(" ".join(each[:2])) for each in lines
    )
