"""The transaction in which every verb changes a tournament."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from chessdada.live.feed.changes import publish
from chessdada.words import gettext
from lobby.tournaments import systems
from lobby.tournaments.models import NoSuchTournament, NotNow, Tournament
from lobby.tournaments.topics import LISTED, TOURNAMENT


@contextmanager
def changing(id: str, previewed: str | None = None) -> Iterator[Tournament]:
    """Lock a tournament for a transaction, and then save and publish it.

    Given the `fingerprint` that a page was drawn with, it refuses if that page is out of date.

    A game's ending holds only its players' locks while it writes their board. So lock
    a board's players next, and only then read or write that board or their entries.
    """
    with transaction.atomic():
        tournament = Tournament.objects.select_for_update(no_key=True).filter(id=id).first()
        if tournament is None:
            raise NoSuchTournament()
        if previewed is not None and previewed != systems.of(tournament).fingerprint():
            raise NotNow(
                gettext("The tournament has changed, so nothing was done. Look at it again.")
            )
        listed_as = (tournament.pk, tournament.status, tournament.name)
        yield tournament
        if tournament.pk:  # It has not been deleted.
            if tournament.is_finished:
                tournament.winners = systems.of(tournament).winners()
            tournament.save()
        is_relisted = listed_as != (tournament.pk, tournament.status, tournament.name)
        publish(TOURNAMENT(id), *[LISTED(tournament.group_id or "")] * is_relisted)


def renew_winners(id: str) -> Tournament:
    """Store the winners of a finished tournament whose results changed without its lock."""
    with changing(id) as tournament:
        return tournament
