"""The site app's configuration."""

from importlib import import_module

from django.apps import AppConfig, apps
from django.contrib.admin import apps as admin
from django.db.models.signals import post_migrate

from chessdada.site import inspectors


class AdminConfig(admin.AdminConfig):
    default = False
    default_site = "chessdada.site.admin_site.AdminSite"


class SiteConfig(AppConfig):
    default = True
    name = "chessdada.site"

    def ready(self) -> None:
        import_module("chessdada.site.housekeeping")  # It adds a part to the process.
        # The lobby is the last of our apps to be given its permissions.
        post_migrate.connect(inspectors.create_group, apps.get_app_config("lobby"))
