"""Saves the site to a file, whether or not it is running and whichever version stored it."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections
from django.db.migrations.executor import MigrationExecutor

from chessdada.db import space, versions
from chessdada.db.aliases import BACKUP
from chessdada.db.engines import snapshot
from chessdada.ops import disk
from chessdada.ops.backups import databases, drafts


def back_up(file: Path) -> None:
    """Save the site to a file that only its owner can read, or raise a `CommandError`.

    The file appears only once it is whole and has passed the checks that restoring makes.
    """
    try:
        file.parent.mkdir(0o700, parents=True, exist_ok=True)
        with drafts.for_file(file) as draft:
            space.check_room_for_a_copy(file.parent)
            _write(draft)
            with closing(sqlite3.connect(draft)) as written:
                databases.check(draft, written)
            disk.replace(draft, file)
    except (OSError, sqlite3.Error, DatabaseError) as error:
        cause = getattr(error, "strerror", None) or " ".join(str(error).split())
        raise CommandError(f"A backup cannot be saved in {file.parent}: {cause}.") from None


def _write(draft: Path) -> None:
    with closing(databases.open_draft(draft)) as backup:
        if connection.vendor == "sqlite":
            databases.copy_file(Path(connection.settings_dict["NAME"]), backup)
        else:
            _copy_from_postgresql(draft)
        databases.store_secret_key(backup, settings.SECRET_KEY)


def _copy_from_postgresql(draft: Path) -> None:
    """Give the backup the migrations that the site has had, and then one moment of its rows."""
    with databases.connected_to(draft):
        executor, applied = MigrationExecutor(connections[BACKUP]), versions.applied()
        every_step = executor.migration_plan(executor.loader.graph.leaf_nodes())
        plan = [(each, False) for each, _ in every_step if (each.app_label, each.name) in applied]
        state = executor.migrate(None, plan)
        state.clear_delayed_apps_cache()
        # PostgreSQL has checked the foreign keys, and SQLite would scan whole tables to do so.
        with snapshot(), connections[BACKUP].constraint_checks_disabled():
            databases.copy_rows(state.apps, DEFAULT_DB_ALIAS, BACKUP)
