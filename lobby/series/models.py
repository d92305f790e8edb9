"""A series and the tournaments that count in it. No total is stored."""

import re

from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils import timezone

from chessdada.players.models import Player
from chessdada.refusal import Code, Refusal
from chessdada.web.viewer import Viewer
from chessdada.words import gettext
from games.models import ID
from lobby.tournaments.models import Tournament, Tournaments, new_tournament_id


class NoSuchSeries(Refusal):
    def __init__(self) -> None:
        super().__init__(Code.NOT_FOUND, gettext("There is no such series."))


def new_series_id() -> str:
    return new_tournament_id()


class SeriesQuery(models.QuerySet["Series"]):
    def seen_by(self, viewer: Viewer) -> "SeriesQuery":
        """Keep the series in which the viewer may see a tournament, and their own empty ones."""
        if viewer.organises_site:
            return self.all()
        events = Event.objects.filter(series=OuterRef("id"))
        is_seen = Exists(events.filter(viewer.group_is_seen("tournament__group")))
        return self.filter(Q(is_seen) | Q(~Exists(events), made_by=viewer.player or 0))

    def find(self, id: str, viewer: Viewer) -> "Series":
        """Return a series. One that the viewer may not see is refused as absent."""
        found = self.seen_by(viewer).filter(id=id).first() if re.fullmatch(ID, id) else None
        if found is None:
            raise NoSuchSeries()
        return found

    def including(self, tournament: str) -> "SeriesQuery":
        return self.filter(events__tournament=tournament).order_by("created_at", "id")

    def newest_first(self) -> "SeriesQuery":
        return self.order_by("-created_at", "id")


class Series(models.Model):
    id = models.CharField(primary_key=True, max_length=32, default=new_series_id)
    name = models.CharField(max_length=80)
    best = models.PositiveSmallIntegerField(null=True)  # how many results count, if not all
    place_points = models.JSONField(default=list)  # If this is empty, the scores count.
    made_by = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    objects = SeriesQuery.as_manager()

    class Meta:
        default_permissions = []
        verbose_name_plural = "series"

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("series", args=[self.id])

    def tournaments_seen_by(self, viewer: Viewer) -> Tournaments:
        """Return the tournaments that the viewer may see, with those that have started first."""
        own = Tournament.objects.filter(id__in=self.events.values("tournament"))
        started, planned_for = models.F("started_at"), Coalesce("starts_at", "created_at")
        return own.seen_by(viewer).order_by(started.asc(nulls_last=True), planned_for, "id")

    def is_organised_by(self, viewer: Viewer) -> bool:
        """Say whether a viewer who sees this series organises every tournament in it."""
        if viewer.organises_site or not viewer.is_organiser:
            return viewer.organises_site
        return set(self.events.values_list("tournament__group", flat=True)).issubset(
            viewer.organised_groups
        )

    def check_organiser(self, viewer: Viewer) -> None:
        if not self.is_organised_by(viewer):
            raise Refusal(Code.FORBIDDEN, gettext("Only this series’ organisers can do that."))


class Event(models.Model):
    """A tournament that counts in a series."""

    series = models.ForeignKey(Series, models.CASCADE, related_name="events", db_index=False)
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="+")

    class Meta:
        default_permissions = []
        constraints = [
            models.UniqueConstraint(fields=["series", "tournament"], name="in_a_series_once")
        ]

    def __str__(self) -> str:
        return f"{self.tournament} in {self.series}"
