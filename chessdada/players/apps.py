"""The players app's configuration."""

from django.apps import AppConfig


class PlayersConfig(AppConfig):
    name = "chessdada.players"
