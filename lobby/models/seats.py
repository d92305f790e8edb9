"""Rooms, the tables in them, and who sits where."""

from typing import Any

from django.db import models, transaction
from django.db.models import Exists, OuterRef, Q
from django.urls import reverse
from django.utils import timezone

from chessdada.live.feed.changes import publish
from chessdada.notifications.models import Device
from chessdada.players.models import ClubGroup, Player
from chessdada.players.topics import SETTINGS
from chessdada.web.viewer import Viewer
from chessdada.words import gettext_lazy
from games.models import Game, new_game_id
from games.rules.terms import DaysAMove, TimeControl
from lobby.models.presence import Presence
from lobby.topics import ROOM_LIMITED


class Rooms(models.QuerySet["Room"]):
    def seen_by(self, viewer: Viewer) -> "Rooms":
        return self.filter(viewer.group_is_seen())


class Room(models.Model):
    slug = models.SlugField(
        gettext_lazy("short name"),
        unique=True,
        help_text=gettext_lazy("Its address is /rooms/ followed by this."),
    )
    name = models.CharField(gettext_lazy("name"), max_length=60)
    rated = models.BooleanField(
        gettext_lazy("rated"),
        default=True,
        help_text=gettext_lazy("Games already started stay as they were."),
    )
    chat = models.BooleanField(
        gettext_lazy("chat"), default=True, help_text=gettext_lazy("In the room, and in its games.")
    )
    group = models.ForeignKey(
        ClubGroup,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="rooms",
        verbose_name=gettext_lazy("limited to"),
        help_text=gettext_lazy(
            "Only this group, its organisers and admins see the room, its games and chat."
        ),
    )

    objects = Rooms.as_manager()

    class Meta:
        verbose_name, verbose_name_plural = gettext_lazy("room"), gettext_lazy("rooms")
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        with transaction.atomic():
            stored = Room.objects.filter(id=self.id).values_list("group", flat=True)
            before = list(stored)
            super().save(*args, **kwargs)
            publish(SETTINGS())
            if before and before != (after := list(stored.all())):
                Game.objects.filter(room=self.slug, group=before[0]).update(group=after[0])
                publish(ROOM_LIMITED(self.slug))

    def get_absolute_url(self) -> str:
        return reverse("room", args=[self.slug])

    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        with transaction.atomic():
            publish(SETTINGS())
            return super().delete(*args, **kwargs)


def new_table_id() -> str:
    """Return an id for a table, which its game will have too."""
    return new_game_id()


class Tables(models.QuerySet["Table"]):
    def live(self) -> "Tables":
        return self.filter(days=None)

    def daily(self, now: int) -> "Tables":
        """Keep the offers of daily games that stand. A host who is shut out may come back."""
        return self.filter(days__isnull=False, lapses_at__gt=now, host__shut_out=False)

    def of(self, player: int) -> "Tables":
        return self.filter(Q(host=player) | Q(invited=player))

    def queued(self) -> "Tables":
        return self.filter(game=None, queued_at__isnull=False)

    @staticmethod
    def holder_gone() -> Q:
        """Match the places that were held by one connection, which has closed."""
        holding = Presence.objects.connected().filter(connection=OuterRef("held_by"))
        return Q(~Q(held_by=""), ~Exists(holding))

    @staticmethod
    def host_has_a_device() -> Q:
        """Match the tables that are kept for a host who can be called back by a push."""
        return Q(Exists(Device.objects.filter(player=OuterRef("host"))), kept_while_away=True)

    def seen(self) -> "Tables":
        """Leave out daily offers and the places in a queue, which players do not know as tables."""
        return self.live().exclude(game=None, queued_at__isnull=False)


class Table(models.Model):
    """A challenge, to one player or to anyone. Its host's lock guards it.

    With a live clock its players hold seats, and it lasts until its game ends. With `days` it is
    an offer of a daily game, which needs no seat, and it goes when that game starts.
    """

    id = models.CharField(primary_key=True, max_length=32, default=new_table_id)
    room = models.ForeignKey(Room, models.PROTECT, related_name="tables")
    host = models.ForeignKey(Player, models.CASCADE, related_name="+")
    initial = models.PositiveIntegerField()
    increment = models.PositiveIntegerField()
    days = models.PositiveSmallIntegerField(null=True)  # for each move
    by_client = models.BooleanField(default=False)  # It was made through the Lichess API.
    color = models.CharField(max_length=6)  # the host's: white, black or random
    # An invitation draws a random colour at once, so that its answer can depend on it.
    # Any other table's is drawn when its game starts.
    drawn_color = models.CharField(max_length=5, blank=True)
    min_rating = models.IntegerField(null=True)
    max_rating = models.IntegerField(null=True)
    fen = models.CharField(max_length=100, blank=True)  # a set position
    private = models.BooleanField()
    invited = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    rematch_of = models.ForeignKey(Game, models.CASCADE, null=True, related_name="+")
    lapses_at = models.BigIntegerField(null=True)
    # A place in the pairing queue is a table that nobody sees until its game starts.
    queued_at = models.BigIntegerField(null=True)
    last_opponent = models.BigIntegerField(null=True)  # the id of the host's, when they queued
    # The connection that the place goes with, if it is not to last while the host has any.
    held_by = models.CharField(max_length=40, blank=True)
    # Its host can be called back, so it outlasts their connection for longer.
    kept_while_away = models.BooleanField(default=False)
    asked_at = models.BigIntegerField(null=True)  # when its host, who is away, was called back
    opponent_is_asked = models.BooleanField(default=False)  # to come back for this place's host
    alert_at = models.BigIntegerField(null=True)  # when members are to be told that it waits
    members_told = models.PositiveSmallIntegerField(default=0)
    opened_at = models.DateTimeField(default=timezone.now)
    opponent = models.ForeignKey(
        Player, models.CASCADE, null=True, related_name="+", db_index=False
    )
    game = models.OneToOneField(Game, models.CASCADE, null=True, related_name="table")

    objects = Tables.as_manager()

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("daily-offer" if self.days else "table", args=[self.id])

    @property
    def time_control(self) -> TimeControl | DaysAMove:
        return DaysAMove(self.days) if self.days else TimeControl(self.initial, self.increment)

    @property
    def rated(self) -> bool:
        """Whether its game is, or else whether one that started now would be."""
        if self.game:
            return self.game.rated
        sitters = (self.host, self.invited, self.opponent)
        has_a_bot = any(sitter and sitter.bot for sitter in sitters)
        return self.room.rated and not has_a_bot and not self.fen

    def admits(self, rating: int) -> bool:
        return (self.min_rating is None or rating >= self.min_rating) and (
            self.max_rating is None or rating <= self.max_rating
        )


class Seat(models.Model):
    """A player's seat at a table. The player is the key, so nobody can hold two."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="seat")
    table = models.ForeignKey(Table, models.CASCADE, related_name="seats")

    def __str__(self) -> str:
        return f"{self.player} at {self.table_id}"
