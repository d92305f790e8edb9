"""Who is connected, and how many watch each game."""

from django.db import models
from django.db.models import Q

from chessdada.live.models import Lease
from chessdada.players.models import Player

# A player stays listed this long after their last socket closes, so changing page is unseen.
LINGER_MS = 5000


class Presences(models.QuerySet["Presence"]):
    def connected(self) -> "Presences":
        return self.filter(closed_at=None, lease__in=Lease.objects.values("id"))

    def attentive(self) -> "Presences":
        """Keep the open connections whose player is not known to be away from them."""
        return self.connected().filter(away=False)

    def people(self) -> int:
        return self.values("player").distinct().count()

    def orphaned(self) -> "Presences":
        """Keep the connections whose process died without closing them."""
        return self.filter(closed_at=None).exclude(lease__in=Lease.objects.values("id"))

    def since(self, time: int) -> "Presences":
        """Keep the connections that are open, or that closed after a time."""
        return self.filter(Q(closed_at=None) | Q(closed_at__gt=time))


class Presence(models.Model):
    """A player's socket. It is kept after it closes, to tell how long they have been gone."""

    connection = models.CharField(primary_key=True, max_length=40)
    lease = models.BigIntegerField()
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    room = models.CharField(max_length=50, blank=True)  # the slug of the room that it joined
    closed_at = models.BigIntegerField(null=True, db_index=True)
    away = models.BooleanField(default=False)  # Its tab is hidden, or has long been untouched.

    objects = Presences.as_manager()

    def __str__(self) -> str:
        return f"{self.player} on {self.connection}"


class Audience(models.Model):
    """The spectators that one process has for a live game."""

    game = models.CharField(max_length=32, db_index=True)
    lease = models.BigIntegerField()
    count = models.PositiveIntegerField()

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return f"{self.count} at {self.game}"
