"""The site app's configuration."""

from importlib import import_module

from django.apps import AppConfig, apps
from django.contrib.admin import apps as admin
from django.db.models.signals import post_migrate, pre_migrate

from chessdada.site import inspectors
from chessdada.wire import versions


class AdminConfig(admin.AdminConfig):
    default = False
    default_site = "chessdada.site.admin_site.AdminSite"


class SiteConfig(AppConfig):
    default = True
    name = "chessdada.site"

    def ready(self) -> None:
        import_module("chessdada.site.housekeeping")  # It adds a part to the process.
        pre_migrate.connect(versions.refuse_newer, apps.get_app_config("live"))
        # The lobby is the last of our apps to be given its permissions.
        post_migrate.connect(inspectors.create_group, apps.get_app_config("lobby"))
