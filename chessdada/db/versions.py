"""Compares the migrations that a database has had with those of this version."""

import pkgutil
from pathlib import Path

from django.apps import apps
from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from chessdada.db import unrecorded_migrations


def applied() -> set[tuple[str, str]]:
    """Return the app and the name of each migration that the site's database has had."""
    connection = connections[DEFAULT_DB_ALIAS]
    recorded = MigrationRecorder(connection).applied_migrations()
    return set(recorded) | unrecorded_migrations.find(connection)


def is_empty() -> bool:
    """Return whether the database holds no site of any version."""
    return "players_player" not in connections[DEFAULT_DB_ALIAS].introspection.table_names()


def is_older(using: str = DEFAULT_DB_ALIAS) -> bool:
    """Return whether the database lacks one of this version's migrations."""
    if _has_exactly_our_files(using):
        return False
    executor = MigrationExecutor(connections[using])
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def is_newer(using: str = DEFAULT_DB_ALIAS) -> bool:
    """Return whether the database has had a migration that this version does not know."""
    if _has_exactly_our_files(using):
        return False
    loader = MigrationLoader(connections[using])
    squashed = {name for each in loader.disk_migrations.values() for name in each.replaces}
    return bool(set(loader.applied_migrations) - set(loader.disk_migrations) - squashed)


def _has_exactly_our_files(using: str) -> bool:
    """Compare only the migrations' names, since importing them would slow every command."""
    return set(MigrationRecorder(connections[using]).applied_migrations()) == {
        (app.label, module.name)
        for app in apps.get_app_configs()
        for module in pkgutil.iter_modules([str(Path(app.path, "migrations"))])
    }


def refuse_newer(using: str = DEFAULT_DB_ALIAS) -> None:
    if is_newer(using):
        raise CommandError(
            f"A newer version of ChessDada has upgraded {name(using)}. "
            "Install that version, or restore an earlier backup into a new site."
        )


def refuse_empty() -> None:
    if is_empty():
        raise CommandError(
            f"There is no site in {name()}. If yours is elsewhere, give this command the server's "
            "CHESSDADA_DATA_DIR and DATABASE_URL. To make a new site, run `chessdada migrate`."
        )


def refuse_older() -> None:
    if is_older():
        raise CommandError(f"The site in {name()} needs upgrading. Run `chessdada migrate` first.")


def name(using: str = DEFAULT_DB_ALIAS) -> object:
    """Return the file or the name of a database, for a message."""
    return connections[using].settings_dict["NAME"]
