"""Who wants to be told when someone is waiting for a game."""

from django.db import models
from django.db.models import Q

from chessdada.players.models import Player


class AlertWish(models.Model):
    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    speeds = models.CharField(max_length=50, blank=True)  # with spaces between them
    told_at = models.BigIntegerField(null=True)
    told_of = models.CharField(max_length=32, blank=True)  # a table's id, for as long as it waits

    class Meta:
        default_permissions = []
        indexes = [models.Index(fields=["told_of"], condition=~Q(told_of=""), name="open_alerts")]

    def __str__(self) -> str:
        return f"{self.player}: {self.speeds}"

    @classmethod
    def speeds_of(cls, player: int) -> list[str]:
        return " ".join(cls.objects.filter(player=player).values_list("speeds", flat=True)).split()
