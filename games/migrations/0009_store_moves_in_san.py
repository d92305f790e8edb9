from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from games import movetext

GAMES_AT_ONCE = 500


def store_moves_in_san(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    games: Any = apps.get_model("games", "Game").objects.using(editor.connection.alias)
    ids = list(games.filter(final__isnull=False).values_list("id", flat=True))
    for start in range(0, len(ids), GAMES_AT_ONCE):
        batch = games.filter(id__in=ids[start : start + GAMES_AT_ONCE]).only("final", "initial_fen")
        for game in batch:
            game.final["san"] = " ".join(movetext.in_san(game.final["moves"], game.initial_fen))
        games.bulk_update(batch, ["final"])


class Migration(migrations.Migration):
    dependencies = [("games", "0008_languages")]

    operations = [migrations.RunPython(store_moves_in_san, migrations.RunPython.noop)]
