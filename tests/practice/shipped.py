"""The puzzles of a new site, which emptying the database after a test removes."""

import csv
import importlib

import chess
from django.apps import apps
from django.db import connection

MATES, TACTICS = (
    importlib.import_module(f"games.practice.migrations.{name}")
    for name in ("0002_shipped_puzzles", "0003_shipped_tactics")
)


def stock_shipped_puzzles(migrations=(MATES, TACTICS)):
    for migration in migrations:
        migration.add_puzzles(apps, connection.schema_editor())


def rows_of(migration):
    return list(csv.DictReader(migration.SHIPPED.read_text().splitlines()))


def set_up(row):
    """Returns the board after the opponent's move, and the solution."""
    board = chess.Board(row["FEN"])
    first, *line = row["Moves"].split()
    board.push_uci(first)
    return board, [chess.Move.from_uci(uci) for uci in line]
