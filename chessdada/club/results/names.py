"""Finds the member whom an organiser means by a name, or by the start of one."""

import difflib
import re
from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

from django.db.models import Q, QuerySet

from chessdada.players import full_names
from chessdada.players.models import Player

NEAREST = 3
MAX_COMPLETIONS = 100


class Listed(NamedTuple):
    id: int
    name: str
    full_name: str

    def __str__(self) -> str:
        """Return the label that the pages offer, which names exactly one member."""
        return f"{self.full_name} ({self.name})" if self.full_name else self.name


def completions(players: QuerySet[Player], typed: str) -> list[Listed]:
    """Return the first players in whose label each typed word is the start of a word."""
    each_word = Q(*map(_has_a_word_that_starts, full_names.folded(typed).split()))
    handle = Q(username__istartswith=typed.strip())
    found = _by_name(players.filter(each_word | handle), MAX_COMPLETIONS)
    # Different names in other scripts can be folded alike, so the letters are compared too.
    return [member for member in found if _fits(typed, str(member))]


def _has_a_word_that_starts(start: str) -> Q:
    return (
        Q(folded_full_name__startswith=start)
        | Q(folded_full_name__contains=f" {start}")
        | Q(username__istartswith=start)
    )


def _fits(typed: str, label: str) -> bool:
    starts, words = (
        full_names.in_any_order(re.sub("[()]", " ", text)).split() for text in (typed, label)
    )
    return all(any(word.startswith(start) for word in words) for start in starts)


def _by_name(players: QuerySet[Player], limit: int | None = None) -> list[Listed]:
    rows = players.order_by("folded_full_name", "username")
    return [Listed(*row) for row in rows.values_list("id", "username", "full_name")[:limit]]


class NameIndex:
    """Looks names up among some players, whose full names the organiser may see."""

    def __init__(self, players: QuerySet[Player]) -> None:
        self._everyone = _by_name(players)

    def find(self, text: str) -> list[Listed]:
        """Return whoever has this handle or label, or else this full name in any order."""
        if exact := self._exact.get(text.casefold()):
            return [exact]
        return self._by_full_name.get(full_names.in_any_order(text), [])

    def nearest(self, text: str) -> list[Listed]:
        """Return the members with the likest names. Those that start with its words come first."""
        words = full_names.folded(text).split()
        begun = [
            member
            for spelling, member in self._spellings.items()
            if words and all(f" {word}" in f" {spelling}" for word in words)
        ]
        close = difflib.get_close_matches(" ".join(words), self._spellings, NEAREST * 2, 0.65)
        likest = [*begun, *map(self._spellings.__getitem__, close)]
        if len(words) == 1:  # It may be a first name or a surname, misspelt.
            for word in difflib.get_close_matches(words[0], self._by_word, NEAREST, 0.75):
                likest += self._by_word[word]
        return list(dict.fromkeys(likest))[:NEAREST]

    @cached_property
    def _exact(self) -> dict[str, Listed]:
        return {key.casefold(): each for each in self._everyone for key in (each.name, str(each))}

    @cached_property
    def _by_full_name(self) -> dict[str, list[Listed]]:
        found = defaultdict(list)
        for member in self._everyone:
            if key := full_names.in_any_order(member.full_name):
                found[key].append(member)
        return found

    @cached_property
    def _by_word(self) -> dict[str, list[Listed]]:
        found = defaultdict(list)
        for member in self._everyone:
            for word in full_names.folded(member.full_name).split():
                found[word].append(member)
        return found

    @cached_property
    def _spellings(self) -> dict[str, Listed]:
        spellings = {member.name.lower(): member for member in self._everyone}
        for member in self._everyone:
            words = full_names.folded(member.full_name).split()
            spellings |= dict.fromkeys((" ".join(words), " ".join(words[-1:] + words[:-1])), member)
        spellings.pop("", None)
        return spellings
