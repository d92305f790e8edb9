"""Finds a player's name in texts that outlast their account, and replaces it where an admin says.

A name can be an ordinary word, such as Will, so only a person can tell which words are the name.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Model, Q, QuerySet

from chessdada.club import suspension
from chessdada.club.models import AboutPage
from chessdada.players.models import Club, Player
from chessdada.web.admin import history_of
from chessdada.words import gettext
from games.models import Game
from lobby.models import Line, Report
from lobby.series.models import Series
from lobby.tournaments.models import Tournament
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
    ids: list[Any]
    mentions: list[Mention]


def replace_all(renamed: Sequence[tuple[str, list[Passage]]], keys: Collection[str]) -> None:
    """Given each player's new name and passages, replace the mentions that have these keys.

    A plain `QuerySet` has no append-only guard. This rewrites text, and never a number.
    """
    chosen: dict[tuple[type[Model], str, Any], list[tuple[Mention, str]]] = defaultdict(list)
    for new_name, passages in renamed:
        for passage in passages:
            ticked = [(each, new_name) for each in passage.mentions if each.key in keys]
            for id in passage.ids if ticked else ():
                chosen[passage.model, passage.field, id] += ticked
    ids_by_text: dict[tuple[type[Model], str, str], list[Any]] = defaultdict(list)
    for (model, field, id), changes in chosen.items():
        ids_by_text[model, field, _rewritten(changes)].append(id)
    for (model, field, text), ids in ids_by_text.items():
        most = getattr(model._meta.get_field(field), "max_length", None)
        QuerySet(model).filter(id__in=ids).update(**{field: text[:most]})


def _rewritten(changes: list[tuple[Mention, str]]) -> str:
    """Return a text with new names in it. Mentions that overlap, as namesakes' do, get one name."""
    text, written, done = changes[0][0].text, "", 0
    for mention, new_name in sorted(changes, key=lambda each: (each[0].start, -each[0].end)):
        if mention.start >= done:
            written += text[done : mention.start] + new_name
        done = max(done, mention.end)
    return written + text[done:]


def find(player: Player) -> list[Passage]:
    """Return the texts that would outlast a player's account, and that may name them."""
    known_as = [each for each in (player.email, player.full_name, *handles_of(player)) if each]
    # A hyphen ends a word here, since games are given names such as "Tal-Euwe".
    pattern = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, known_as))})(?!\w)", re.IGNORECASE)
    passages: list[Passage] = []
    for place, (label, records, field) in enumerate(_places(player)):
        ids_by_text: dict[str, list[Any]] = {}
        texts = records.exclude(**{field: ""}).order_by("id").values_list("id", field)
        for id, text in texts.iterator():
            if pattern.search(text):
                ids_by_text.setdefault(text, []).append(id)
        for text, ids in ids_by_text.items():
            mentions = [
                Mention(f"{place}-{ids[0]}-{each.start()}", *each.span(), text, each[0] in known_as)
                for each in pattern.finditer(text)
            ]
            passages.append(Passage(label, records.model, field, ids, mentions))
    return passages


def handles_of(player: Player) -> list[str]:
    """Return a player's handle, and their earlier ones that nobody else has now."""
    earlier = set(history_of(player).values_list("object_repr", flat=True))
    taken = {each.username.lower() for each in Player.objects.named_any(earlier)}
    return [player.username, *sorted(name for name in earlier if name.lower() not in taken)]


def _places(player: Player) -> Iterator[tuple[str, QuerySet[Any], str]]:
    """Yield the texts that people write. The player's own are deleted, so they are not here."""
    corrections = Entry.objects.filter(kind__in=set(Kind) - {Kind.GAME}).exclude(player=player)
    yield gettext("The public note on someone’s correction"), corrections, "note"
    yield gettext("The private reason for someone’s correction"), corrections, "reason"
    yield gettext("A report"), Report.objects.exclude(line__player=player), "text"
    yield gettext("Someone’s chat message"), Line.objects.exclude(player=player), "text"
    yield gettext("The notice in the lobby"), Club.objects.all(), "notice"
    yield gettext("A tournament’s name"), Tournament.objects.all(), "name"
    yield gettext("The name of a series"), Series.objects.all(), "name"
    theirs = Game.objects.filter(Q(white=player) | Q(black=player))
    yield gettext("The event of a game of theirs"), theirs, "event"
    others = Player.objects.exclude(id=player.id)
    yield gettext("Message to the player"), others, "suspension_message"
    suspensions = suspension.notes().exclude(object_id=str(player.id))
    yield gettext("Account changes"), suspensions, "change_message"
    yield gettext("Contact and privacy"), AboutPage.objects.all(), "text"
