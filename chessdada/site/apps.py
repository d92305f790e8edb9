"""The site app's configuration."""

from importlib import import_module

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "chessdada.site"

    def ready(self) -> None:
        import_module("chessdada.site.housekeeping")  # It adds a part to the process.
