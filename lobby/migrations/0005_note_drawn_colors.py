from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import F


def note_drawn_colors(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Store the host's colour at each table whose game began before tables kept it."""
    tables = apps.get_model("lobby", "Table").objects.using(editor.connection.alias)
    for color in ("white", "black"):
        tables.filter(color="random", host=F(f"game__{color}")).update(drawn_color=color)


class Migration(migrations.Migration):
    dependencies = [("lobby", "0004_version_0_3")]

    operations = [migrations.RunPython(note_drawn_colors, migrations.RunPython.noop)]
