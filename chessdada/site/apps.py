"""The site app's configuration."""

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "chessdada.site"
