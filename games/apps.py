"""The games app's configuration."""

from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        # These import models, which Django has only now loaded.
        from chessdada.live.process.heartbeat import clock_set_back
        from games import schedule

        clock_set_back.connect(schedule.shift_times)
