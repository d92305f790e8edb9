"""Recognises the lines of a card that are not rated: byes, forfeits and unrated opponents."""

import re
from collections.abc import Iterable

from chessdada.files import cells, scores
from chessdada.words import gettext_lazy
from ratings.calculators.lists.reading import LeftOut

UNPLAYED = gettext_lazy("a round that was not played")
UNRATED = gettext_lazy("a game with an unrated opponent")

_MARKS = {
    **dict.fromkeys(("bye", "forfeit", "forfeited", "walkover", "ff", "w/o"), UNPLAYED),
    **dict.fromkeys(("not played", "not paired"), UNPLAYED),
    **dict.fromkeys(("unrated", "unr", "unr."), UNRATED),
}
# These are Chess-Results' `w 1K` and `- 1`, and US Chess's letters for forfeits, half-point byes
# and unplayed rounds.
_NO_GAME = re.compile(r"[wbs]\s+[01][kf]|-\s+[01½]|[xfhu]", re.IGNORECASE)


def is_mark(word: str) -> bool:
    """Say whether a word or a cell marks its line as not rated."""
    return word.casefold() in _MARKS


def check_words(words: Iterable[str]) -> None:
    """Raise `LeftOut` if any of a line's words or cells marks it as not rated."""
    for word in filter(is_mark, words):
        raise LeftOut(_MARKS[word.casefold()])


def check_cells(rating: str, score: str) -> None:
    """Raise `LeftOut` if a row's rating or score stands for no rated game."""
    if _NO_GAME.fullmatch(score) or scores.is_forfeit(score):
        raise LeftOut(UNPLAYED)
    if rating.strip("?") and cells.is_unrated(rating):
        raise LeftOut(UNRATED)
