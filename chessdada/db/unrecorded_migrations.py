"""Finds a migration that version 0.2 committed but did not record, because it was interrupted."""

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.recorder import MigrationRecorder

from chessdada.db.engines import columns_of

# Each migration of 0.2 that Django records after its commit, with a table and a column it adds.
_EVIDENCE = {
    ("players", "0002_version_0_2"): ("players_logo", "png"),
    ("games", "0002_version_0_2"): ("games_schedule", "look_at"),
    ("ratings", "0002_version_0_2"): ("ratings_entry", "undoes_id"),
    ("lobby", "0003_version_0_2"): ("lobby_room", "group_id"),
    ("live", "0002_change"): ("live_change", "topics"),
    ("emails", "0001_initial"): ("emails_email", "id"),
    ("daily", "0001_initial"): ("daily_offer", "id"),
    ("tournaments", "0001_initial"): ("tournaments_tournament", "id"),
}


def find(connection: BaseDatabaseWrapper) -> set[tuple[str, str]]:
    """Return the app and the name of each migration whose tables are there without its record."""
    recorded = MigrationRecorder(connection).applied_migrations()
    tables = connection.introspection.table_names()
    return {
        migration
        for migration, (table, column) in _EVIDENCE.items()
        if migration not in recorded and table in tables and column in columns_of(connection, table)
    }
