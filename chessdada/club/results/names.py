"""Finds the member whom an organiser means by a name."""

import difflib
from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

from django.db.models import QuerySet

from chessdada.players import full_names
from chessdada.players.models import Player

NEAREST = 3


class Listed(NamedTuple):
    id: int
    name: str
    full_name: str

    def __str__(self) -> str:
        """Return the label that the pages offer, which names exactly one member."""
        return f"{self.full_name} ({self.name})" if self.full_name else self.name


class NameIndex:
    """Looks names up among some players, whose full names the organiser may see."""

    def __init__(self, players: QuerySet[Player]) -> None:
        rows = players.order_by("folded_full_name", "username")
        self.everyone = [Listed(*row) for row in rows.values_list("id", "username", "full_name")]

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
        return list(dict.fromkeys([*begun, *map(self._spellings.__getitem__, close)]))[:NEAREST]

    @cached_property
    def _exact(self) -> dict[str, Listed]:
        return {key.casefold(): each for each in self.everyone for key in (each.name, str(each))}

    @cached_property
    def _by_full_name(self) -> dict[str, list[Listed]]:
        found = defaultdict(list)
        for member in self.everyone:
            if key := full_names.in_any_order(member.full_name):
                found[key].append(member)
        return found

    @cached_property
    def _spellings(self) -> dict[str, Listed]:
        spellings = {member.name.lower(): member for member in self.everyone}
        for member in self.everyone:
            words = full_names.folded(member.full_name).split()
            spellings |= dict.fromkeys((" ".join(words), " ".join(words[-1:] + words[:-1])), member)
        spellings.pop("", None)
        return spellings
