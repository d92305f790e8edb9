"""The games app's configuration."""

from importlib import import_module

from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        for part in ("reading", "sweep"):  # Each adds a part to the process.
            import_module(f"games.live.{part}")
