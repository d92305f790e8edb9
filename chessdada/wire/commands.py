"""The base of our management commands."""

from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

from chessdada.wire.refusal import Refusal


class SiteCommand(BaseCommand):
    """Says in a line what is wrong, where Django would print a traceback."""

    needs_a_site = True

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            if self.needs_a_site:
                _check_migrated()
            return super().execute(*args, **options)
        except Refusal as refusal:
            raise CommandError(refusal.message) from None
        except OperationalError as error:
            raise CommandError(f"The database cannot be used: {error}") from None


def _check_migrated() -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        where = settings.DATABASES["default"]["NAME"]
        raise CommandError(
            f"There is no up-to-date site in {where}. Run `chessdada migrate` first."
        )
