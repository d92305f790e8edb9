"""Rooms, the tables in them, who sits where, and who is connected."""

import secrets
import string

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from chessdada.live.models import Lease
from chessdada.players.models import Player
from games.models import Game
from games.rules.terms import TimeControl

# A player stays listed this long after their last socket closes, so changing page is unseen.
LINGER = 5000


class Room(models.Model):
    slug = models.SlugField(unique=True, help_text="Its address is /rooms/ followed by this.")
    name = models.CharField(max_length=60)
    rated = models.BooleanField(default=True, help_text="Games already started stay as they were.")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("room", args=[self.slug])


def new_table_id() -> str:
    return "".join(secrets.choice(string.ascii_letters + string.digits) for _ in range(16))


class Table(models.Model):
    """A table stands while its host waits and while its game is live. Its host's lock guards it."""

    id = models.CharField(primary_key=True, max_length=32, default=new_table_id)
    room = models.ForeignKey(Room, models.PROTECT, related_name="tables")
    host = models.ForeignKey(Player, models.CASCADE, related_name="+")
    initial = models.PositiveIntegerField()
    increment = models.PositiveIntegerField()
    color = models.CharField(max_length=6)  # the host's: white, black or random
    min_rating = models.IntegerField(null=True)
    max_rating = models.IntegerField(null=True)
    private = models.BooleanField()
    invited = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    rematch_of = models.ForeignKey(Game, models.CASCADE, null=True, related_name="+")
    lapses_at = models.BigIntegerField(null=True)
    opened_at = models.DateTimeField(default=timezone.now)
    opponent = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    game = models.OneToOneField(Game, models.CASCADE, null=True, related_name="table")

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.id])

    @property
    def time_control(self) -> TimeControl:
        return TimeControl(self.initial, self.increment)

    def admits(self, rating: int) -> bool:
        return (self.min_rating is None or rating >= self.min_rating) and (
            self.max_rating is None or rating <= self.max_rating
        )


class Seat(models.Model):
    """The player is the key, so nobody can hold two."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="seat")
    table = models.ForeignKey(Table, models.CASCADE, related_name="seats")

    def __str__(self) -> str:
        return f"{self.player} at {self.table_id}"


class Presences(models.QuerySet["Presence"]):
    def connected(self) -> "Presences":
        return self.filter(closed_at=None, lease__in=Lease.objects.values("id"))

    def orphaned(self) -> "Presences":
        """Those whose process died without closing them."""
        return self.filter(closed_at=None).exclude(lease__in=Lease.objects.values("id"))

    def since(self, time: int) -> "Presences":
        return self.filter(Q(closed_at=None) | Q(closed_at__gt=time))


class Presence(models.Model):
    """A player's socket. It is kept after it closes, to tell how long they have been gone."""

    connection = models.CharField(primary_key=True, max_length=40)
    lease = models.BigIntegerField()
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    room = models.CharField(max_length=50, blank=True)  # the slug of the room that it joined
    closed_at = models.BigIntegerField(null=True, db_index=True)

    objects = Presences.as_manager()

    def __str__(self) -> str:
        return f"{self.player} on {self.connection}"


class Abort(models.Model):
    """A game that a player has recently caused to be aborted."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    at = models.BigIntegerField()

    def __str__(self) -> str:
        return f"{self.player} aborted {self.game_id}"
