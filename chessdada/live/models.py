"""What the heartbeat and the change feed store. Times are those of `clock.Clock`."""

from django.db import models


class Pulse(models.Model):
    """The site's latest heartbeat, from any process. There is one row, and beats lock it."""

    at = models.BigIntegerField(null=True)
    leases = models.BigIntegerField(default=0)  # how many were ever given out
    probe = models.BinaryField(default=b"")  # see `heartbeat.beat`
    outages = models.BigIntegerField(default=0)  # how many there ever were

    def __str__(self) -> str:
        return f"Pulse at {self.at}"


class Lease(models.Model):
    """A running process. Its connections count for as long as this row stands."""

    id = models.BigIntegerField(primary_key=True)
    renewed_at = models.BigIntegerField()

    def __str__(self) -> str:
        return f"Lease {self.id}"


class Outage(models.Model):
    """A time in which no process was running and able to write."""

    id = models.BigIntegerField(primary_key=True)
    start = models.BigIntegerField()
    end = models.BigIntegerField()

    def __str__(self) -> str:
        return f"Outage {self.id}"


class Change(models.Model):
    """Topics that one transaction has published. The change feed deletes it after a few minutes."""

    topics = models.TextField()  # with spaces between them

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return self.topics
