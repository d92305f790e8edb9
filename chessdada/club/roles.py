"""Creates the two roles. Inspectors look at everything, and Organisers organise the whole site."""

from typing import Any

from django.apps import apps as global_apps
from django.apps.registry import Apps
from django.db.models import Q

PERMISSIONS = {
    "Inspectors": (
        "players.view_player",
        "games.view_game",
        "ratings.view_entry",
        "lobby.view_room",
        "lobby.view_line",
        "lobby.view_report",
    ),
    "Organisers": ("players.organise",),
}


def create(using: str, apps: Apps = global_apps, **signal: Any) -> None:
    """Create any role that is missing, and give each its permissions.

    This receives `post_migrate`, since permissions do not exist while migrations run.
    """
    roles = apps.get_model("auth", "Group").objects.using(using)
    permissions = apps.get_model("auth", "Permission").objects.using(using)
    for name, labels in PERMISSIONS.items():
        wanted = Q()
        for app, codename in (label.split(".") for label in labels):
            wanted |= Q(content_type__app_label=app, codename=codename)
        role, _ = roles.get_or_create(name=name)
        role.permissions.add(*permissions.filter(wanted))
