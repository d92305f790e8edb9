"""What players have been told, how they want to be told, and the pushes that wait to be sent."""

from datetime import time

from django.db import models
from django.db.models import Q
from django.utils import timezone

from chessdada.players.models import Player, Token

MAX_ENDPOINT = 2000
# These stand in a notification's text for what is filled in only when it is read.
OTHER, TIME_LEFT = "{other}", "{time_left}"


class Notifications(models.QuerySet["Notification"]):
    def shown(self) -> "Notifications":
        """Leave out what a stranger caused who has since been shut out."""
        return self.exclude(other__shut_out=True)

    def unread(self, *players: int) -> "Notifications":
        return self.filter(player__in=players, read=False).shown()


class Notification(models.Model):
    """A `telling.Event`, as it is stored for one player."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=20)
    text = models.TextField()  # in English
    phrase = models.JSONField(null=True)  # what `words.from_json` needs to translate the text
    url = models.CharField(max_length=200)
    about = models.CharField(max_length=50, blank=True, db_index=True)
    other = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    deadline = models.BigIntegerField(null=True)
    interrupts = models.BooleanField(default=False)
    email_subject = models.CharField(max_length=100, blank=True)  # until the email is queued
    email_only_if_away = models.BooleanField(default=False)
    at = models.DateTimeField(default=timezone.now)
    read = models.BooleanField(default=False)

    objects = Notifications.as_manager()

    class Meta:
        default_permissions = []
        indexes = [
            models.Index(fields=["player"], condition=Q(read=False), name="unread_notifications"),
            models.Index(fields=["id"], condition=~Q(email_subject=""), name="emails_to_queue"),
        ]

    def __str__(self) -> str:
        return f"{self.kind}, to {self.player}"

    @property
    def topic(self) -> str:
        """On a device, a newer notification replaces an older one with the same topic."""
        return self.about or self.kind


class Choices(models.Model):
    """How a player wants to be told. `choices.of` fills in the defaults."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    # Whether each category is wanted, by its key.
    push = models.JSONField(default=dict)
    email = models.JSONField(default=dict)
    has_quiet_hours = models.BooleanField(null=True)
    quiet_from = models.TimeField(default=time(20))
    quiet_until = models.TimeField(default=time(7))
    time_zone = models.CharField(max_length=64, blank=True)  # their browser's

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return f"The choices of {self.player}"


class Device(models.Model):
    """A browser that gets a player's pushes, for as long as its session or its token lasts."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    endpoint = models.CharField(max_length=MAX_ENDPOINT, unique=True)
    p256dh = models.CharField(max_length=88)
    auth = models.CharField(max_length=24)
    session_key = models.CharField(max_length=40, blank=True)
    token = models.ForeignKey(Token, models.CASCADE, null=True, related_name="+")

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return f"A device of {self.player}"


class Push(models.Model):
    """A notification that is yet to reach a device. `queue.claim` sets its times."""

    notification = models.ForeignKey(Notification, models.CASCADE, related_name="+")
    device = models.ForeignKey(Device, models.CASCADE, related_name="+", db_index=False)
    topic = models.CharField(max_length=50)
    due_at = models.BigIntegerField(null=True, db_index=True)
    expires_at = models.BigIntegerField(null=True)
    attempts = models.PositiveSmallIntegerField(default=0)

    class Meta:
        default_permissions = []
        constraints = [models.UniqueConstraint(fields=["device", "topic"], name="one_push_a_topic")]

    def __str__(self) -> str:
        return f"A push of {self.notification}"


def unread_kinds(player: int) -> list[str]:
    """Return the kind of each notification that a player has not read."""
    return list(Notification.objects.unread(player).values_list("kind", flat=True))
