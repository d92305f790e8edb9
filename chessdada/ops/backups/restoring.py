"""Fills an empty site from a backup."""

import json
import sqlite3
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DEFAULT_DB_ALIAS, connection, transaction
from django.db.models import Model

from chessdada.db import versions
from chessdada.db.aliases import BACKUP
from chessdada.ops import environment
from chessdada.ops.backups import databases
from chessdada.players.models import Player


def restore(file: Path) -> str | None:
    """Fill an empty site from a backup, and return the secret key that it was made under.

    The rows' commit is the last step, so they are never there without their key. Before it the
    site has no players, so nobody depends on the key. Restoring the same backup again succeeds.
    """
    with databases.connected_to(None) as copy:
        databases.copy_file(file, copy)
        databases.check(file, copy)
        if versions.is_newer(BACKUP):
            raise sqlite3.DatabaseError("a newer version of ChessDada made it")
        key = databases.secret_key_in(copy)
        call_command("migrate", database=BACKUP, verbosity=0)
        is_empty = not Player.objects.exists()
        models = [] if is_empty else databases.copied_models(apps)
        if any(_checksum(each, BACKUP) != _checksum(each, DEFAULT_DB_ALIAS) for each in models):
            raise CommandError("This site has players. Restore into a new data folder or database.")
        with transaction.atomic():
            if is_empty:
                databases.copy_rows(apps, BACKUP, DEFAULT_DB_ALIAS)
                connection.check_constraints()  # A bad row must fail before the key is replaced.
            if key and key != settings.SECRET_KEY:
                environment.replace_secret_key(settings.DATA_DIR, key)
    return key


def _checksum(model: type[Model], database: str) -> int:
    """Sum a table's rows, in any order."""
    fields = [field.attname for field in model._meta.concrete_fields]
    rows = model._base_manager.using(database).values_list(*fields)
    return sum(
        hash(json.dumps(row, sort_keys=True, default=str))
        for row in rows.iterator(databases.ROWS_AT_ONCE)
    )
