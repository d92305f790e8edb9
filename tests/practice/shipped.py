"""The puzzles of a new site, which emptying the database after a test removes."""

import importlib

from django.apps import apps
from django.db import connection

migration = importlib.import_module("games.practice.migrations.0002_shipped_puzzles")


def stock_shipped_puzzles():
    migration.add_puzzles(apps, connection.schema_editor())
