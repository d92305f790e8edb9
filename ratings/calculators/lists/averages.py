"""Recognises a last row that holds the opponents' average and the total score, but no label."""

from collections.abc import Callable
from contextlib import suppress
from statistics import mean

from chessdada.refusal import Refusal
from ratings.calculators.lists import loose
from ratings.calculators.lists.reading import LeftOut
from ratings.calculators.terms import Played

TOTAL = "a total or an average"


def check(line: str, read: Callable[[], Played], above: list[tuple[str, Played]]) -> list[str]:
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
        return ["The last line is counted as a game. Delete it if it is a total or an average."]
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
