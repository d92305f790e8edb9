"""The base class of our management commands."""

from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError
from django.dispatch import Signal

from chessdada.db import versions
from chessdada.refusal import Refusal

site_opened = Signal()  # A command has found a site of this version, and is about to use it.


class SiteCommand(BaseCommand):
    """A command that reports a refusal or a database error in a line, without a traceback.

    Unless `needs_a_site` is false, it first checks that the database has this version's migrations.
    """

    needs_a_site = True
    requires_system_checks = []  # They load every page to look for mistakes that tests find.

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            if self.needs_a_site:
                versions.refuse_newer()
                versions.refuse_empty()
                versions.refuse_older()
                site_opened.send(None)
            return super().execute(*args, **options)
        except Refusal as refusal:
            raise CommandError(refusal.message) from None
        except DatabaseError as error:
            cause = " ".join(str(error).split())
            raise CommandError(f"The database cannot be used: {cause}") from error
