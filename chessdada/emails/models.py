"""Who wants email, and the queue of what is to be sent."""

from django.db import models
from django.db.models import Q

from chessdada.players.models import Player


class Subscription(models.Model):
    """A player's wish for email. It holds only while their address is the one they confirmed."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    is_on = models.BooleanField()
    confirmed_address = models.EmailField(blank=True)
    # The player's address when it was last checked, and was sent a link if it needed one.
    checked_address = models.EmailField(blank=True)

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return str(self.player)


class Email(models.Model):
    """A message to send. It is kept for a while afterwards, so that repeats can be limited."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    address = models.EmailField()
    about = models.CharField(max_length=50, db_index=True)  # such as `game:ID`
    subject = models.CharField(max_length=100)
    body = models.TextField()
    message_id = models.CharField(max_length=300)  # Every attempt has the same one.
    queued_at = models.BigIntegerField(db_index=True)
    due_at = models.BigIntegerField(null=True)  # for the next attempt, if there is to be one
    attempts = models.PositiveSmallIntegerField(default=0)

    class Meta:
        default_permissions = []
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="unsent_emails")
        ]

    def __str__(self) -> str:
        return f"{self.subject}, to {self.player}"
