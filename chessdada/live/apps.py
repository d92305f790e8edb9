"""The live app's configuration."""

from importlib import import_module

from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class LiveConfig(AppConfig):
    name = "chessdada.live"

    def ready(self) -> None:
        autodiscover_modules("handlers")
        # Each adds a part to the process.
        for part in ("connection_limits", "request_limits", "request_threads", "status"):
            import_module(f"chessdada.live.{part}")
