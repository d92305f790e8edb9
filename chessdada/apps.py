"""Has Django connect the receivers of signals as soon as it has loaded the models."""

from django.apps import AppConfig


class WiringConfig(AppConfig):
    name = "chessdada"

    def ready(self) -> None:
        from chessdada import receivers

        receivers.connect()
