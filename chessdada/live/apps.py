"""The live app's configuration."""

from django.apps import AppConfig


class LiveConfig(AppConfig):
    name = "chessdada.live"
