"""The site app's configuration."""

from importlib import import_module

from django.apps import AppConfig
from django.contrib.admin import apps as admin


class AdminConfig(admin.AdminConfig):
    default = False
    default_site = "chessdada.site.admin_site.AdminSite"


class SiteConfig(AppConfig):
    default = True
    name = "chessdada.site"

    def ready(self) -> None:
        import_module("chessdada.site.housekeeping")  # It adds a part to the process.
