"""The lines of rosters that wait for a site organiser."""

from django.db import models

from chessdada.players.models import ClubGroup
from chessdada.players.names import full_names, shown_names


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
