"""Stores rosters' waiting lines, the days of unrated results, and the contact page."""

from django.db import models

from chessdada.players.models import ClubGroup
from chessdada.players.names import full_names, shown_names
from chessdada.web.days import site_date
from lobby.tournaments.models import Board


class WaitingLine(models.Model):
    """Someone whom a group's organiser has listed, and who may have an account elsewhere."""

    group = models.ForeignKey(ClubGroup, models.CASCADE, related_name="waiting_lines")
    full_name = models.CharField(max_length=full_names.MAX_LENGTH, blank=True)
    handle = models.CharField(max_length=20, blank=True)
    email = models.EmailField(blank=True)
    rating = models.IntegerField(null=True)
    games = models.PositiveIntegerField(default=0)

    class Meta:
        default_permissions = []
        ordering = ["group", "id"]

    def __str__(self) -> str:
        return shown_names.listed_name(self.handle, self.full_name)


class ResultDay(models.Model):
    """The day on which a result was first typed in an unrated tournament, for attendance."""

    board = models.OneToOneField(Board, models.CASCADE, primary_key=True, related_name="result_day")
    day = models.DateField(default=site_date)

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return f"{self.board} on {self.day}"


class AboutPage(models.Model):
    """The page about who runs the site, in Markdown. There is one row at most."""

    text = models.TextField(blank=True)

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return "Contact and privacy"

    @classmethod
    def written(cls) -> str:
        return cls.objects.values_list("text", flat=True).first() or ""
