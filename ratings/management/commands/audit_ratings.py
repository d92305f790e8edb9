"""Defines the `audit_ratings` command."""

from typing import Any

from django.core.management.base import CommandError

from chessdada.db.commands import SiteCommand
from ratings import audit


class Command(SiteCommand):
    """Runs the audit, prints each fault, and fails if there are any."""

    help = "Checks every rating against the ledger, and the ledger against the games."

    def handle(self, **_: Any) -> None:
        found = audit.run(self.stdout.write)
        if found.faults:
            raise CommandError(str(found))
        self.stdout.write(str(found))
