"""The players app's configuration."""

from importlib import import_module

from django.apps import AppConfig


class PlayersConfig(AppConfig):
    name = "chessdada.players"

    def ready(self) -> None:
        for part in ("revocations", "limits"):  # Each adds a part to the process.
            import_module(f"chessdada.players.{part}")
