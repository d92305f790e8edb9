"""The ops app's configuration."""

from django.apps import AppConfig, apps
from django.db.models.signals import pre_migrate

from chessdada.db import versions


class OpsConfig(AppConfig):
    name = "chessdada.ops"

    def ready(self) -> None:
        pre_migrate.connect(versions.refuse_newer, apps.get_app_config("live"))
