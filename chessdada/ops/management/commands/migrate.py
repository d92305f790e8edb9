"""Django's `migrate`, made to save a backup first and to do all of its work or none."""

import sqlite3
from contextlib import suppress
from typing import Any

from django.core.management.base import CommandError
from django.core.management.commands import migrate
from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from chessdada.db import engines, kept_backups, unrecorded_migrations, versions
from chessdada.db.commands import SiteCommand
from chessdada.ops.backups import saving

OLDEST_SQLITE = (3, 35)  # the first that has `RETURNING`


class Command(SiteCommand, migrate.Command):
    """Runs every migration in one transaction, so that a kill leaves the site as it was.

    Django by itself commits a migration's tables before it records the migration, and cannot carry
    on after a kill between the two. So no migration may be non-atomic.
    """

    help = "Saves a backup and then upgrades the database. `serve` does this by itself."
    needs_a_site = False

    def handle(self, *args: Any, **options: Any) -> None:
        alias = options["database"]
        self.connection = connection = connections[alias]
        if alias == DEFAULT_DB_ALIAS and connection.vendor == "sqlite":
            _check_sqlite()
        with engines.migration_lock(connection):
            versions.refuse_newer(alias)
            only_looks = options["plan"] or options["check_unapplied"]
            if only_looks or not (options["app_label"] or versions.is_older(alias)):
                super().handle(*args, **options)
                return
            if alias == DEFAULT_DB_ALIAS and not versions.is_empty():
                self._back_up()
            # SQLite's schema changes need foreign keys off, which cannot be done in a transaction.
            with connection.constraint_checks_disabled(), transaction.atomic(alias):
                for app, name in unrecorded_migrations.find(connection):
                    MigrationRecorder(connection).record_applied(app, name)
                super().handle(*args, **options)

    def migration_progress_callback(self, action: str, *args: Any, **kwargs: Any) -> None:
        # PostgreSQL refuses to alter a table while checks of its changed rows are still put off.
        if action.endswith("apply_success") and self.connection.vendor == "postgresql":
            self.connection.check_constraints()
        super().migration_progress_callback(action, *args, **kwargs)

    def _back_up(self) -> None:
        backup = kept_backups.Backup(timezone.now(), len(versions.applied()))
        try:
            saving.back_up(backup.file)
        except CommandError as error:
            raise CommandError(
                f"The site was not upgraded, because it must be backed up first. {error} Make room "
                "there, or set CHESSDADA_BACKUP_DIR to another folder, and try again."
            ) from None
        with suppress(OSError):  # The daily backup tries again, and reports it.
            kept_backups.prune(backup.made_at)
        self.stdout.write(f"Upgrading the site. Its backup from before is {backup.file}")
        self.stdout.flush()


def _check_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        needed, found = (
            ".".join(map(str, each)) for each in (OLDEST_SQLITE, sqlite3.sqlite_version_info)
        )
        raise CommandError(
            f"ChessDada needs SQLite {needed} or later, and this Python has {found}. Use a Python "
            "that has a newer SQLite, or set DATABASE_URL to a PostgreSQL database."
        )
