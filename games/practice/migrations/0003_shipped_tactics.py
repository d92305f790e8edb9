"""Adds forks, pins and hanging pieces to every site.

The stored puzzles keep their ids, by which a browser remembers what its player has seen. This calls
no code of the app's, which may change.
"""

import csv
import hashlib
from pathlib import Path

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

SHIPPED = Path(__file__).with_suffix(".csv")


def add_puzzles(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    puzzle, theme = (apps.get_model("practice", name) for name in ("Puzzle", "Theme"))
    puzzles, themes = [], set()
    for fen, moves, rating, names in list(csv.reader(SHIPPED.read_text().splitlines()))[1:]:
        position = fen.rsplit(" ", 2)[0]
        digest = hashlib.blake2b(f"{position} {moves}".encode(), digest_size=8).digest()
        key = int.from_bytes(digest, signed=True)
        puzzles.append(puzzle(key=key, fen=fen, moves=moves, rating=rating, themes=f" {names} "))
        themes.update(names.split())
    for model, rows in ((puzzle, puzzles), (theme, [theme(name=name) for name in sorted(themes)])):
        model.objects.using(schema_editor.connection.alias).bulk_create(rows, ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = [("practice", "0002_shipped_puzzles")]
    operations = [migrations.RunPython(add_puzzles, migrations.RunPython.noop)]
