"""What the servers of a site know about its backups."""

from django.db import models


class BackupStatus(models.Model):
    """How the daily backups are going. There is one row at most, which every machine can read."""

    saved_at = models.DateTimeField(null=True)
    machine = models.TextField(blank=True)  # the one that saved it
    failed_at = models.DateTimeField(null=True)  # These two are cleared when a backup is saved.
    failure = models.TextField(blank=True)

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return self.failure or f"Saved at {self.saved_at}"
