"""Proposes a handle for someone who is listed by their real name."""

import re
from itertools import count

from anyascii import anyascii

from chessdada.club.roster import cells

MAX_STEM = 16  # Up to four digits may follow.
FALLBACK = "Player"


def stem(given: str, family: str) -> str:
    """Return the first given name and the family name's initial, such as `LucjaW`."""
    given_words, family_words = anyascii(given).split(), anyascii(family).split()
    if not given_words:
        given_words, family_words = family_words[:1], []
    # "van Dijk" has the initial D.
    family_words = [word for word in family_words if word[0].isupper()] or family_words
    initial = re.sub(r"[^A-Za-z]", "", "".join(family_words))[:1].upper()
    parts = re.findall(r"\w+", "".join(given_words[:1]).replace("'", ""))
    first = "".join(
        part.capitalize() if part.isupper() or part.islower() else part for part in parts
    )
    proposal = first[: MAX_STEM - len(initial)] + initial
    return proposal if proposal and cells.is_handle(f"{proposal}00") else FALLBACK


class Proposer:
    """Gives out handles that are free, each only once."""

    def __init__(self, taken: set[str]) -> None:
        """`taken` holds handles in small letters."""
        self._taken = set(taken)
        self._next: dict[str, int] = {}

    def propose(self, stem: str) -> str:
        """Return the stem, with the lowest number from 2 that makes it free and valid."""
        for number in count(self._next.get(stem, 1)):
            digits = str(number) if number > 1 else ""
            handle = stem[: 20 - len(digits)] + digits
            if handle.lower() not in self._taken and cells.is_handle(handle):
                break
        self._next[stem] = number + 1
        self._taken.add(handle.lower())
        return handle
