"""Gives a new site its puzzles."""

from pathlib import Path

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from games.practice.puzzles import reading

SHIPPED = Path(reading.__file__).with_name("shipped.csv")


def add_puzzles(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    with SHIPPED.open("rb") as file:
        found = [each for each in reading.puzzles(file) if isinstance(each, reading.Read)]
    themes = {name for each in found for name in each.themes.split()}
    for name, rows in {
        "Puzzle": map(vars, found),
        "Theme": ({"name": it} for it in themes),
    }.items():
        model = apps.get_model("practice", name)
        model.objects.using(schema_editor.connection.alias).bulk_create(
            [model(**row) for row in rows], ignore_conflicts=True
        )


class Migration(migrations.Migration):
    dependencies = [("practice", "0001_initial")]
    operations = [migrations.RunPython(add_puzzles, migrations.RunPython.noop)]
