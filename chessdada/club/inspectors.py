"""Creates the Inspectors group, whose members may look and export but change nothing."""

from typing import Any

from django.apps import apps as global_apps
from django.apps.registry import Apps
from django.db.models import Q

NAME = "Inspectors"
MAY_VIEW = (
    "players.player",
    "games.game",
    "ratings.entry",
    "lobby.room",
    "lobby.line",
    "lobby.report",
)


def create_group(using: str, apps: Apps = global_apps, **signal: Any) -> None:
    """Create the group if it is missing, and give it its permissions.

    This receives `post_migrate`, since permissions do not exist while migrations run.
    """
    viewing = Q()
    for label in MAY_VIEW:
        app, model = label.split(".")
        viewing |= Q(content_type__app_label=app, codename=f"view_{model}")
    group, _ = apps.get_model("auth", "Group").objects.using(using).get_or_create(name=NAME)
    group.permissions.add(
        *apps.get_model("auth", "Permission").objects.using(using).filter(viewing)
    )
