"""The ratings app's configuration."""

from django.apps import AppConfig

from games.signals import ending_announced, game_finished


class RatingsConfig(AppConfig):
    name = "ratings"

    def ready(self) -> None:
        from ratings import ledger, stakes

        game_finished.connect(ledger.rate_game)
        ending_announced.connect(stakes.announce)
