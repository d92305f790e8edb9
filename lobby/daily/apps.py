"""The daily app's configuration."""

from django.apps import AppConfig

from games.signals import game_finished, turn_began


class DailyConfig(AppConfig):
    name = "lobby.daily"

    def ready(self) -> None:
        # This imports models, which Django has only now loaded.
        from lobby.daily import turns

        turn_began.connect(turns.begin)
        game_finished.connect(turns.end)
