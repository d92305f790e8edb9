"""Finds the members whom a list, or an organiser, may mean by a name."""

import difflib
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import TypeVar

from django.db.models import Max, QuerySet

from chessdada.players.models import Membership, Player
from chessdada.players.names import full_names, shown_names
from chessdada.web.days import site_date
from chessdada.web.viewer import Viewer
from chessdada.words import gettext
from ratings.models import PLAYED_HERE, Entry

Key = TypeVar("Key", bound=Hashable)

NEAREST = 3


@dataclass(frozen=True)
class Account:
    """What matching needs of a player."""

    id: int
    name: str
    full_name: str
    email: str = ""
    is_open: bool = True
    is_self_registered: bool = False
    rating: int = field(default=0, repr=False)  # A preview is not outdated by a change to it.

    def __str__(self) -> str:
        """Return the label that the pages offer, which names exactly one member."""
        return shown_names.name_with_handle(self.name, self.full_name)

    @property
    def listed_name(self) -> str:
        """What a list would call them."""
        return shown_names.listed_name(self.name, self.full_name)


def accounts(players: QuerySet[Player], limit: int | None = None) -> list[Account]:
    fields = ("id", "username", "full_name", "email", "is_active", "self_registered", "rating")
    rows = players.order_by("folded_full_name", "username").values_list(*fields)
    return [Account(*row) for row in rows[:limit]]


class People:
    """Looks names up among some players."""

    def __init__(self, players: QuerySet[Player]) -> None:
        self.everyone = accounts(players)
        self.by_handle = {each.name.lower(): each for each in self.everyone}

    def find(self, text: str) -> list[Account]:
        """Return whoever has this handle or label, or else this full name in any order."""
        exact = self.by_handle.get(text.lower()) or self._by_label.get(text.casefold())
        return [exact] if exact else self.called(text)

    def called(self, name: str) -> list[Account]:
        """Return those who are listed by this name, in any order and with any accents."""
        return self._by_words.get(full_names.in_any_order(name), [])

    def nearest(self, text: str) -> list[Account]:
        """Return the members with the likest names. Those that start with its words come first."""
        words = full_names.folded(text).split()
        begun = [
            member
            for spelling, members in self._spellings.items()
            if words and all(f" {word}" in f" {spelling}" for word in words)
            for member in members
        ]
        close = difflib.get_close_matches(" ".join(words), self._spellings, NEAREST * 2, 0.65)
        likest = [*begun, *(member for spelling in close for member in self._spellings[spelling])]
        if len(words) == 1:  # It may be a first name or a surname, misspelt.
            for word in difflib.get_close_matches(words[0], self._by_word, NEAREST, 0.75):
                likest += self._by_word[word]
        return list(dict.fromkeys(likest))[: max(NEAREST, min(len(set(begun)), 2 * NEAREST))]

    def index(self, keys: Callable[[Account], Iterable[Key]]) -> dict[Key, list[Account]]:
        """Return the accounts under each of their keys."""
        found = defaultdict(list)
        for account in self.everyone:
            for key in set(filter(None, keys(account))):
                found[key].append(account)
        return dict(found)

    @cached_property
    def _by_label(self) -> dict[str, Account]:
        return {str(each).casefold(): each for each in self.everyone}

    @cached_property
    def _by_words(self) -> dict[str, list[Account]]:
        return self.index(lambda each: [full_names.in_any_order(each.listed_name)])

    @cached_property
    def _by_word(self) -> dict[str, list[Account]]:
        return self.index(lambda each: full_names.folded(each.full_name).split())

    @cached_property
    def _spellings(self) -> dict[str, list[Account]]:
        def spellings(account: Account) -> list[str]:
            words = full_names.folded(account.full_name).split()
            return [account.name.lower(), " ".join(words), " ".join(words[-1:] + words[:-1])]

        return self.index(spellings)


def is_written_alike(one: str, other: str) -> bool:
    """Say whether two names have the same letters in the same order, whatever their case."""
    ones, others = (
        re.findall(r"[^\s,.-]+", re.sub("['’]", "", each.casefold())) for each in (one, other)
    )
    return ones == others


def groups_of(
    players: Collection[int] | None, viewer: Viewer | None = None
) -> dict[int, list[str]]:
    """Return the names of the groups of some players, or of all. A viewer gets those they see."""
    rows = Membership.objects.order_by("group__slug")
    rows = rows.filter(viewer.group_is_seen()) if viewer else rows
    found = defaultdict(list)
    for player, name in rows.values_list("player", "group__name"):
        if players is None or player in players:
            found[player].append(name)
    return found


def latest_games(players: Collection[int]) -> dict[int, date]:
    """Return the day of the latest rated game of each of these players who has one."""
    here = Entry.objects.filter(PLAYED_HERE, player__in=players).values_list("player")
    latest = {id: site_date(at) for id, at in here.annotate(Max("at"))}
    recorded = Player.objects.filter(id__in=players, played_on__isnull=False)
    for id, day in recorded.values_list("id", "played_on"):
        latest[id] = max(filter(None, (day, latest.get(id))))
    return latest


def details(shown: Iterable[Account], viewer: Viewer) -> dict[Account, str]:
    """Return what tells namesakes apart: their groups, their ratings and their last games."""
    by_id = {account.id: account for account in shown}
    if not by_id:
        return {}
    groups, latest = groups_of(by_id, viewer), latest_games(list(by_id))
    return {
        account: " · ".join(
            [
                ", ".join(groups[id]) or gettext("in no group"),
                gettext("rated %(rating)s", rating=account.rating),
                gettext("last game on %(day)s", day=day)
                if (day := latest.get(id))
                else gettext("no games yet"),
                *[gettext("registered themselves")] * account.is_self_registered,
                *[gettext("suspended")] * (not account.is_open),
            ]
        )
        for id, account in by_id.items()
    }
