"""Finds a player's name in texts that outlast their account, and replaces it where an admin says.

A name can be an ordinary word, such as Will, so only a person can tell which words are the name.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from django.db.models import Model, Q, QuerySet

from chessdada.players.models import Player
from lobby.models import Report
from ratings.models import Entry, Kind


@dataclass(frozen=True)
class Mention:
    """One place where a text has a player's name, full name or email."""

    key: str  # It tells this mention from the player's others.
    start: int
    end: int
    text: str
    is_spelt_alike: bool  # in the same letter case too

    @property
    def parts(self) -> tuple[str, str, str]:
        """The text before the mention, the mention itself, and the text after it."""
        return self.text[: self.start], self.text[self.start : self.end], self.text[self.end :]


@dataclass(frozen=True)
class Passage:
    """A text that mentions a player, with the ids of the records that have it in one field."""

    label: str
    model: type[Model]
    field: str
    ids: list[int]
    mentions: list[Mention]

    def replace(self, keys: Collection[str], new_name: str) -> None:
        """Put the new name in place of the mentions that have these keys.

        A plain `QuerySet` has no append-only guard. This rewrites text, and never a number.
        """
        text = self.mentions[0].text
        for mention in reversed(self.mentions):
            if mention.key in keys:
                text = text[: mention.start] + new_name + text[mention.end :]
        QuerySet(self.model).filter(id__in=self.ids).update(**{self.field: text})


def find(player: Player) -> list[Passage]:
    """Return the texts of opponents' corrections, and of reports that stay, that name a player."""
    known_as = [each for each in (player.email, player.full_name, player.username) if each]
    # A hyphen ends a word here, since games are given names such as "Tal-Euwe".
    pattern = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, known_as))})(?!\w)", re.IGNORECASE)
    passages: list[Passage] = []
    for label, records, field in _places(player):
        ids_by_text: dict[str, list[int]] = {}
        for id, text in records.order_by("id").values_list("id", field):
            ids_by_text.setdefault(text, []).append(id)
        for text, ids in ids_by_text.items():
            mentions = [
                Mention(f"{field}-{ids[0]}-{each.start()}", *each.span(), text, each[0] in known_as)
                for each in pattern.finditer(text)
            ]
            if mentions:
                passages.append(Passage(label, records.model, field, ids, mentions))
    return passages


def _places(player: Player) -> Iterator[tuple[str, QuerySet[Entry] | QuerySet[Report], str]]:
    corrections = Entry.objects.filter(opponent=player).exclude(kind=Kind.GAME)
    yield "An opponent’s public note", corrections, "note"
    yield "The private reason for an opponent’s correction", corrections, "reason"
    involved = Q(player=player) | Q(game__white=player) | Q(game__black=player)
    yield "A report", Report.objects.filter(involved).exclude(line__player=player), "text"
