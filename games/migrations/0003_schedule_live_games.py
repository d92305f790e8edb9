from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def schedule_live_games(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Have the sweep look at every live game at once. It then stores the game's real values."""
    database = editor.connection.alias
    Game, Schedule = (apps.get_model("games", name) for name in ("Game", "Schedule"))
    live = Game.objects.using(database).filter(ended_at=None).values_list("id", flat=True)
    Schedule.objects.using(database).bulk_create(
        Schedule(game_id=id, look_at=0, seq=0, outage=0, grace=0) for id in live
    )


class Migration(migrations.Migration):
    dependencies = [("games", "0002_version_0_2")]

    operations = [migrations.RunPython(schedule_live_games, migrations.RunPython.noop)]
