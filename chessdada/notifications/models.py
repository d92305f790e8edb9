"""What players have been told."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from chessdada.players.models import Player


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
    text = models.TextField()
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


def unread_kinds(player: int) -> list[str]:
    """Return the kind of each notification that a player has not read."""
    return list(Notification.objects.unread(player).values_list("kind", flat=True))
