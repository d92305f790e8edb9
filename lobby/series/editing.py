"""Makes, changes and deletes a series. The pages and the routes both call these functions."""

import re
from typing import Annotated

from django.db import IntegrityError, transaction
from ninja import Field, Schema

from chessdada.players.groups import authority
from chessdada.players.names import full_names
from chessdada.refusal import BadMessage, Code, Refusal
from chessdada.web import previews
from chessdada.web.viewer import Viewer
from chessdada.words import gettext
from games.models import ID
from lobby.series.models import Event, Series
from lobby.tournaments.models import Tournament

MAX_NAME, MAX_TOURNAMENTS, MAX_PLACES, MAX_POINTS = 80, 100, 300, 10_000

Points = Annotated[float, Field(ge=0, le=MAX_POINTS, allow_inf_nan=False)]


class SeriesTerms(Schema):
    name: str
    tournaments: list[str] = Field(description="Their ids.")
    best: int | None = Field(
        None, ge=1, le=MAX_TOURNAMENTS, description="How many results count; all by default."
    )
    place_points: list[Points] | None = Field(
        None, max_length=MAX_PLACES, description="From first place down, in place of the scores."
    )


class Outdated(Refusal):
    def __init__(self) -> None:
        super().__init__(
            Code.NOT_NOW,
            gettext(
                "The series has changed since you opened this page, so nothing was saved. This is "
                "how it stands now."
            ),
        )


def create(terms: SeriesTerms, viewer: Viewer, id: str | None = None) -> Series:
    """Make a series. A form gives an `id`, so that sending it twice makes only one."""
    authority.check_organiser(viewer)
    series = Series(id=id) if id else Series()
    series.made_by_id = viewer.player
    with transaction.atomic():
        tournaments = _apply(terms, series, viewer)
        try:
            with transaction.atomic():
                series.save(force_insert=True)
        except IntegrityError:
            return Series.objects.find(series.id, viewer)
        Event.objects.bulk_create(Event(series=series, tournament_id=each) for each in tournaments)
    return series


@transaction.atomic
def change(id: str, terms: SeriesTerms, viewer: Viewer, previewed: str | None = None) -> Series:
    """Replace a series' terms. Given a page's `fingerprint`, it refuses to undo a later change."""
    series = _lock(id, viewer)
    before = fingerprint(series)
    tournaments = _apply(terms, series, viewer)
    series.save()
    series.events.exclude(tournament__in=tournaments).delete()
    events = (Event(series=series, tournament_id=each) for each in tournaments)
    Event.objects.bulk_create(events, ignore_conflicts=True)
    if previewed not in (None, before) and fingerprint(series) != before:
        raise Outdated()
    return series


@transaction.atomic
def delete(id: str, viewer: Viewer) -> None:
    """Delete a series. Its tournaments stay as they are."""
    _lock(id, viewer).delete()


@transaction.atomic
def add_copy(original: str, copy: str) -> None:
    """Put a tournament in every series of the one that it was copied from, unless that is full."""
    for series in Series.objects.including(original).select_for_update(of=["self"]):
        if series.events.count() < MAX_TOURNAMENTS:
            Event.objects.get_or_create(series=series, tournament_id=copy)


def fingerprint(series: Series) -> str:
    tournaments = sorted(series.events.values_list("tournament", flat=True))
    return previews.fingerprint((series.name, series.best, series.place_points, tournaments))


def _lock(id: str, viewer: Viewer) -> Series:
    series = Series.objects.select_for_update().find(id, viewer)
    series.check_organiser(viewer)
    return series


def _apply(terms: SeriesTerms, series: Series, viewer: Viewer) -> set[str]:
    """Check the terms and set them without saving, and return the tournaments' ids."""
    name, ids = full_names.checked(terms.name, "name"), set(terms.tournaments)
    if not 0 < len(name) <= MAX_NAME:
        raise BadMessage(
            gettext("The name of a series has 1 to %(max_name)s characters.", max_name=MAX_NAME),
            "name",
        )
    if len(ids) > MAX_TOURNAMENTS:
        raise BadMessage(
            gettext(
                "A series has at most %(max_tournaments)s tournaments.",
                max_tournaments=MAX_TOURNAMENTS,
            ),
            "tournaments",
        )
    possible = [id for id in ids if re.fullmatch(ID, id)]
    found = list(Tournament.objects.seen_by(viewer).filter(id__in=possible))
    if len(found) < len(ids):
        raise Refusal(
            Code.NOT_FOUND, gettext("One of those tournaments does not exist."), "tournaments"
        )
    if not all(each.is_organised_by(viewer) for each in found):
        raise Refusal(
            Code.FORBIDDEN, gettext("You can add only your groups’ tournaments."), "tournaments"
        )
    series.name, series.best, series.place_points = name, terms.best, terms.place_points or []
    return ids
