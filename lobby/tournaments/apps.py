"""The tournaments app's configuration."""

from django.apps import AppConfig

from games.signals import game_finished


class TournamentsConfig(AppConfig):
    name = "lobby.tournaments"

    def ready(self) -> None:
        from lobby.tournaments import results  # It imports models, which are only now loaded.

        game_finished.connect(results.score_board)
