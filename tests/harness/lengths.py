"""Makes the tests' SQLite database refuse text that PostgreSQL would find too long."""

from contextlib import contextmanager

from django.apps import apps
from django.db import connection, models


def enforce():
    """Add triggers that hold each `varchar` column to its length, which SQLite ignores."""
    with connection.cursor() as cursor:
        for model in apps.get_models():
            for field in model._meta.local_concrete_fields:
                if isinstance(field, models.CharField) and field.max_length:
                    for statement in _triggers(model._meta.db_table, field):
                        cursor.execute(statement)


@contextmanager
def lifted(table):
    """Drop a table's triggers for a while, since SQLite cannot drop a column that they name."""
    if connection.vendor != "sqlite":
        yield
        return
    with connection.cursor() as cursor:
        query = "SELECT name FROM sqlite_master WHERE type = 'trigger' AND tbl_name = %s"
        for (name,) in cursor.execute(query, [table]).fetchall():
            cursor.execute(f"DROP TRIGGER {name}")
    try:
        yield
    finally:
        enforce()


def _triggers(table, field):
    for name, event in (("insert", "INSERT"), ("update", f'UPDATE OF "{field.column}"')):
        yield f"""
            CREATE TRIGGER IF NOT EXISTS {table}_{field.column}_{name} BEFORE {event} ON {table}
            WHEN length(NEW."{field.column}") > {field.max_length}
            BEGIN SELECT RAISE(ABORT, 'value too long for {table}.{field.column}'); END
        """
