from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Q


def unlist_earlier_games(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Mark every game that may have been private. Only a live game's table still says if it was."""
    games = apps.get_model("games", "Game").objects.using(editor.connection.alias)
    games.filter(event="").exclude(Q(kind="recorded") | Q(table__private=False)).update(
        private=True
    )


class Migration(migrations.Migration):
    dependencies = [("games", "0004_version_0_3"), ("lobby", "0003_version_0_2")]

    operations = [migrations.RunPython(unlist_earlier_games, migrations.RunPython.noop)]
