"""Gives a new site its two rooms."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def add_rooms(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    rooms = apps.get_model("lobby", "Room").objects.using(schema_editor.connection.alias)
    rooms.get_or_create(slug="main", defaults={"name": "Main Hall", "rated": True})
    rooms.get_or_create(slug="casual", defaults={"name": "Casual Play", "rated": False})


class Migration(migrations.Migration):
    dependencies = [("lobby", "0001_initial")]
    operations = [migrations.RunPython(add_rooms, migrations.RunPython.noop)]
