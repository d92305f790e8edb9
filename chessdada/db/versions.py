"""Compares the migrations that a database has had with those of this version."""

from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader


def is_older(using: str = DEFAULT_DB_ALIAS) -> bool:
    """Return whether the database lacks one of this version's migrations."""
    executor = MigrationExecutor(connections[using])
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def is_newer(using: str = DEFAULT_DB_ALIAS) -> bool:
    """Return whether the database has had a migration that this version does not know."""
    loader = MigrationLoader(connections[using])
    squashed = {name for each in loader.disk_migrations.values() for name in each.replaces}
    return bool(set(loader.applied_migrations) - set(loader.disk_migrations) - squashed)


def refuse_newer(using: str = DEFAULT_DB_ALIAS, **_: object) -> None:
    """Raise `CommandError` for a newer version's database. This also receives `pre_migrate`."""
    if is_newer(using):
        raise CommandError(
            f"A newer version of ChessDada has upgraded {connections[using].settings_dict['NAME']}."
            " Install that version, or restore an earlier backup into a new site."
        )
