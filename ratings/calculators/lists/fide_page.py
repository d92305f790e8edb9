"""Reads a player's calculations as they are copied from FIDE's site.

Its header does not line up with its games, and names and totals have lines of their own.
"""

import re
from functools import partial

from chessdada.refusal import BadMessage
from chessdada.words import gettext, gettext_lazy
from ratings.calculators import scores
from ratings.calculators.lists import loose
from ratings.calculators.lists.reading import Readers
from ratings.calculators.terms import Played

MIN_NUMBERS_IN_A_GAME = 3
CAPPED = gettext_lazy(
    "A rating with a * is the one that FIDE counted, so the performance may differ."
)

_NUMBER = r" [-+−]?\d+(?:\.\d+)?"
# After a name or a title come the rating, the federation, the score, one game, chg, K and K*chg.
_AFTER_FEDERATION = rf" (?P<score>\S+) 1(?:{_NUMBER}){{3}}$"
_GAME = re.compile(
    rf"(?:^| )(?P<rating>(?:\d[ .]?)?\d{{3}})(?P<capped> ?\*)? [A-Z]{{3}}{_AFTER_FEDERATION}"
)
_TOTALS = re.compile(rf"\d+(?:{_NUMBER}){{5,6}}")


def readers(lines: dict[int, str]) -> tuple[Readers, list[str]] | None:
    """Return a function to read each line that should be a game, and notes on the games.

    It returns None if no line is a game as that page writes it.
    """
    spaced = {number: _spaced(line) for number, line in lines.items()}
    if not (games := list(filter(None, map(_GAME.search, spaced.values())))):
        return None
    found: Readers = {
        n: partial(_read, line) for n, line in spaced.items() if _should_be_game(line)
    }
    return found, [str(CAPPED)] if any(game["capped"] for game in games) else []


def _should_be_game(line: str) -> bool:
    """Say whether a line has the numbers of a game, even if some are missing or mistyped."""
    words = line.split()
    if _TOTALS.fullmatch(line):
        # Totals have the player's rating in second place. A game with no federation has its score.
        return scores.find(words[1]) is not None
    if re.search(rf"[A-Z]{{3}}{_AFTER_FEDERATION}", line):
        return True
    if not any(map(loose.is_rating, words)):
        return False
    has_score = scores.find(words[-1]) is not None and loose.is_rating("".join(words[-2:-1]))
    return has_score or sum(map(loose.is_number, words)) >= MIN_NUMBERS_IN_A_GAME


def _read(line: str) -> Played:
    if not (game := _GAME.search(line)):
        raise BadMessage(
            gettext("This is not a whole game from FIDE’s page. Copy it again, or remove it.")
        )
    return Played(loose.rating_in(game["rating"]), scores.read(game["score"]))


def _spaced(line: str) -> str:
    """Return a line with single spaces between its cells, and with decimal points."""
    if re.search(r"[\t;]", line):
        line = re.sub(r"(?<=\d),(?=\d)", ".", line)
    return " ".join(re.sub(r'[,;|"]', " ", line).split())
