"""The club app's configuration."""

from django.apps import AppConfig, apps
from django.db.models.signals import post_migrate

from chessdada.club import roles


class ClubConfig(AppConfig):
    name = "chessdada.club"

    def ready(self) -> None:
        # The lobby is the last of our apps to be given its permissions.
        post_migrate.connect(roles.create, apps.get_app_config("lobby"))
