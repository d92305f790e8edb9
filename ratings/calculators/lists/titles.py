"""Separates a list's titles, totals and comments from the lines that were meant as games."""

import re
from collections.abc import Callable
from contextlib import suppress
from itertools import dropwhile, takewhile
from statistics import mean

from chessdada.files import sheets
from chessdada.files.scores import LETTERS
from chessdada.refusal import Refusal
from chessdada.words import gettext, gettext_lazy
from ratings.calculators import scores
from ratings.calculators.lists import loose, unrated
from ratings.calculators.lists.reading import LeftOut
from ratings.calculators.terms import Played

TITLE, TOTAL = gettext_lazy("a title or a header"), gettext_lazy("a total or an average")

# A bare `#` may also start a game's number, head a column of them, or be a spreadsheet's `#N/A`.
_IGNORABLE = re.compile(
    r"#+ |#+[^\W\d]{2}(?!\w*[/!?])|//|```|sep=.\W*$|[-=_*+|: ]{3,}$", re.IGNORECASE
)
_TOTAL = re.compile(r"(grand |sub)?totals?\b", re.IGNORECASE)
_AVERAGE = re.compile(r"(averages?|avg)\b\.?", re.IGNORECASE)
# These could be names, so they label a total only at the foot of a list.
_FOOT = re.compile(r"(mean|median|sum|overall|performance|tpr)\b|[ØΣ∑](?!\w)", re.IGNORECASE)
_OF_WHAT = re.compile(r"\b(of|opp|opponents?|ratings?|rtg|elo|scores?|points)\b", re.IGNORECASE)
_EVENT = re.compile(
    r"\b(open|championships?|tournament|congress|festival|memorial|cup|league|club|chess|swiss"
    r"|classic|masters|rapid|blitz|season|results|games|report|section|division|exported)\b",
    re.IGNORECASE,
)
# A title's own number, as in `Round 1`, and a dash before its next word are not scores.
_PUNCTUATION = re.compile(
    r"\b(rounds?|week|day|group|section|division|page) \d+\W*$| [-–—] (?=[^\W\d])", re.IGNORECASE
)
# These stand where a game's rating or score is missing.
_MISSING = re.compile(
    r"unknown|none|missing|pending|postponed|adjourned|n/?a|tb[acd]|\?+", re.IGNORECASE
)
_YEAR = re.compile(r"(19|20)\d\d[.:]?")


def is_ignorable(line: str) -> bool:
    """Say whether a line is a comment, a ruled line or a code fence."""
    return bool(_IGNORABLE.match(line.lstrip(loose.PADDING)))


def totals(lines: dict[int, str]) -> dict[int, str]:
    """Return the lines that are labelled as a total or an average."""
    foot = takewhile(lambda number: _is_foot(lines[number]), reversed(lines))
    found = {*foot, *(n for n, line in lines.items() if _is_labelled(line, _TOTAL, _AVERAGE))}
    return {number: lines[number] for number in sorted(found)}


def needs_note(total: str) -> bool:
    """Say whether leaving out a total could surprise anyone. A plain "Total 3.5" cannot."""
    return may_be_game(total) or not _is_labelled(total, _TOTAL)


def _is_foot(line: str) -> bool:
    """Say whether a line at the end of a list has a total's label, before or after its numbers."""
    *rest, last = loose.words(line) or [""]
    label_first = " ".join([last, *rest])
    return any(_is_labelled(each, _TOTAL, _AVERAGE, _FOOT) for each in (line, label_first))


def _is_labelled(line: str, *labels: re.Pattern[str]) -> bool:
    """Say whether a line starts with one of the labels. `Average Joe 1500 1` is a game."""
    text = line.lstrip(loose.PADDING)
    for label in filter(None, (each.match(text) for each in labels)):
        rest = loose.words(_OF_WHAT.sub(" ", text[label.end() :]))
        return not (may_be_game(line) and loose.has_names(rest))
    return False


def check_last(line: str, read: Callable[[], Played], above: list[tuple[str, Played]]) -> list[str]:
    """Raise `LeftOut` if a list's last line sums up the lines and games that are `above` it.

    It must lack the name or the round that they all have, and its figures must fit. If only one of
    these holds, it counts as a game, and a note about it is returned.
    """
    words = loose.words(line)
    if not above or loose.has_names(words):
        return []
    is_bare = all(_has_a_label_more(loose.words(text), words) for text, _ in above)
    fits = _figures_fit(words, read, [game for _, game in above])
    if is_bare and fits:
        raise LeftOut(TOTAL)
    if is_bare or (fits and len(above) > 1):
        read()  # A line that is no game needs no note.
        return [
            gettext("The last line is counted as a game. Delete it if it is a total or an average.")
        ]
    return []


def _has_a_label_more(game: list[str], last: list[str]) -> bool:
    """Say whether a game's words have a name, or start with a round, that the last line lacks."""
    return loose.has_names(game) or (len(game) > len(last) and not loose.is_rating(game[0]))


def _figures_fit(words: list[str], read: Callable[[], Played], games: list[Played]) -> bool:
    """Say whether a line has the games' average rating, and a score that could sum them up."""
    average, total = mean(each.opponent for each in games), sum(each.score for each in games)
    if not any(abs(loose.rating_in(word) - average) < 1 for word in filter(loose.is_rating, words)):
        return False
    with suppress(Refusal):  # A sum such as 2.5 is no game's score.
        score = read().score
        return score >= total or score == total / len(games)  # A bye may add to the sum.
    return True


def may_be_game(line: str) -> bool:
    """Say whether a score follows a rating anywhere in the line."""
    plain = _PUNCTUATION.sub(" ", line) if _EVENT.search(line) or _YEAR.search(line) else line
    rest = list(dropwhile(lambda word: not loose.is_rating(word), loose.words(plain)))
    return any(scores.find(word) is not None for word in rest)


def below_titles(lines: dict[int, str]) -> dict[int, str]:
    """Return the lines without the titles at their top."""
    last = next(reversed(lines.values()), "")
    return dict(dropwhile(lambda each: _is_title(each[1], last), lines.items()))


def doubtful(lines: dict[int, str]) -> list[int]:
    """Return the numbers of the titles that name no event, and so could be a player's line."""
    games, last = below_titles(lines), next(reversed(lines.values()), "")
    return [n for n, line in lines.items() if n not in games and not _names_an_event(line, last)]


def _names_an_event(line: str, sample_game: str) -> bool:
    return bool(_EVENT.search(line)) and not _EVENT.search(sample_game)


def _is_title(line: str, sample_game: str) -> bool:
    """Say whether a line at the top is a title, judging by a game from the same list.

    A line that shows any sign of being a game with a missing rating or score is not a title.
    """
    if may_be_game(line) or not loose.has_names(loose.words(line)):
        return False
    words = loose.words(_PUNCTUATION.sub(" ", line))
    if any(map(unrated.is_mark, words)):
        return False
    if words and scores.find(words[-1]) is not None:
        return False
    if any(map(loose.is_rating, words[-3:-1])) and words[-1].casefold() in LETTERS:
        return False
    numbers = [word for word in words if loose.is_number(word)]
    if _names_an_event(line, sample_game):
        return True
    if not numbers:
        return not any(map(_MISSING.fullmatch, words))
    if not any(map(_YEAR.fullmatch, numbers)) or (loose.is_number(words[0]) and len(words) == 2):
        return False
    # What is left is like `Hastings 2025`, which is a player's line where the games have names.
    return not loose.has_names(loose.words(sample_game)) or _count_cells(line) == 1 < _count_cells(
        sample_game
    )


def _count_cells(line: str) -> int:
    return len(re.split(f"[{sheets.SEPARATORS}]", line.strip(loose.PADDING)))
