"""Hand-written SQL stays in a few files. Every other query goes through Django's ORM."""

import ast
import re

import pytest

from tests.harness.served import PACKAGES, ROOT

WITH_SQL = {
    "chessdada/db/sql.py",
    "chessdada/db/engines.py",
    "chessdada/live/queries.py",
    "chessdada/ops/backups/databases.py",
    "chessdada/players/models.py",
    "games/models.py",
    "games/queries.py",
    "lobby/queries.py",
    "ratings/ledger.py",
}
WAYS_TO_RUN_SQL = re.compile(
    r"chessdada\.db\.sql\b|from chessdada\.db import .*\bsql\b"
    r"|\.(cursor|raw|extra|executemany|executescript)\(|\bRawSQL\b|_COLUMNS\.select\("
    r"|\b(SELECT \S|INSERT INTO|UPDATE \S+ SET|DELETE FROM|(CREATE|DROP) TABLE|PRAGMA |VACUUM)"
)


def has_sql(source):
    """Comments do not count, and an import is found however it is laid out."""
    return bool(WAYS_TO_RUN_SQL.search(ast.unparse(ast.parse(source))))


def test_only_the_listed_files_hold_sql():
    files = [file for package in PACKAGES for file in (ROOT / package).rglob("*.py")]
    found = {
        file.relative_to(ROOT).as_posix()
        for file in files
        if "migrations" not in file.parts and has_sql(file.read_text(encoding="utf-8"))
    }
    assert found == WITH_SQL
    assert len(WITH_SQL) <= 10


@pytest.mark.parametrize(
    "source",
    [
        "from chessdada.db import (\n    engines,\n    sql,\n)",
        "from chessdada.db.sql import execute",
        "connection.cursor()",
        "Game.objects.raw(query)",
        "GAME_COLUMNS.select(rest)",
        "database.execute('SELECT value FROM secret_key')",
    ],
)
def test_each_way_to_write_sql_is_found(source):
    assert has_sql(source)
