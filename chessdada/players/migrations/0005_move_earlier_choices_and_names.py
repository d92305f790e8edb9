from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def move_hides_ratings(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Store the choice to hide ratings with the player's other preferences."""
    players: Any = apps.get_model("players", "Player").objects.using(editor.connection.alias)
    for id, chosen in list(players.filter(hides_ratings=True).values_list("id", "preferences")):
        players.filter(id=id).update(preferences=chosen | {"hides_ratings": True})


def free_erased_names(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Rename any account with a name that erasing another will need. Admins could once give one."""
    players = apps.get_model("players", "Player").objects.using(editor.connection.alias)
    for player in list(players.filter(username__iregex=r"^erased-[0-9]{1,10}$", erased_at=None)):
        while players.filter(username__iexact=player.username).exists():
            player.username += "x"
        player.save(update_fields=["username"])


class Migration(migrations.Migration):
    dependencies = [("players", "0004_protect_imported_members")]

    operations = [
        migrations.RunPython(move_hides_ratings, migrations.RunPython.noop),
        migrations.RunPython(free_erased_names, migrations.RunPython.noop),
    ]
