import json
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Q

from games import openings

GAMES_AT_ONCE = 500


def complete_earlier_games(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Give the games of version 0.1 what it did not store, and take recorded games' clocks away."""
    database = editor.connection.alias
    games: Any = apps.get_model("games", "Game").objects.using(database)
    events = apps.get_model("games", "Event").objects.using(database)
    games.filter(opening=None, ended_at=None).update(opening="")
    outdated = Q(opening=None) | Q(kind="recorded") | ~Q(final__has_key="aborted_by")
    ids = list(games.filter(outdated, ended_at__isnull=False).values_list("id", flat=True))
    for start in range(0, len(ids), GAMES_AT_ONCE):
        batch = list(games.filter(id__in=ids[start : start + GAMES_AT_ONCE]))
        for game in batch:
            game.final = dict.fromkeys(("aborted_by", "takeback", "move_by")) | game.final
            if game.kind == "recorded":
                game.final |= {"clock": None, "clocks": []}
            elif not game.result:
                ending = json.loads(events.filter(game=game).latest("seq").data)
                game.final["aborted_by"] = ending.get("aborted_by")
            if game.opening is None:
                game.opening = str(openings.of(game.final["moves"]) or "")
        games.bulk_update(batch, ["final", "opening"])


class Migration(migrations.Migration):
    dependencies = [("games", "0005_unlist_earlier_games")]

    operations = [migrations.RunPython(complete_earlier_games, migrations.RunPython.noop)]
