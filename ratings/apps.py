"""The ratings app's configuration."""

from django.apps import AppConfig

from games.signals import game_finished


class RatingsConfig(AppConfig):
    name = "ratings"

    def ready(self) -> None:
        from ratings import ledger  # It imports models, which are only now loaded.

        game_finished.connect(ledger.rate_game)
