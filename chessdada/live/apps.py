"""The live app's configuration."""

from importlib import import_module

from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class LiveConfig(AppConfig):
    name = "chessdada.live"

    def ready(self) -> None:
        autodiscover_modules("handlers")
        for part in ("doors", "status"):  # Each adds a part to the process.
            import_module(f"chessdada.live.{part}")
