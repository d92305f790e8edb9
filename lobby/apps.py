"""The lobby app's configuration."""

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out

from games.signals import game_finished, game_started


class LobbyConfig(AppConfig):
    name = "lobby"

    def ready(self) -> None:
        # These import models, which Django has only now loaded.
        from chessdada.live.process.heartbeat import clock_set_back
        from lobby import handlers, time_set_back
        from lobby.moderation import aborts
        from lobby.tables import writing

        game_started.connect(writing.seat_players)
        game_finished.connect(writing.free_seats)
        game_finished.connect(aborts.record)
        clock_set_back.connect(time_set_back.shift_times)
        user_logged_out.connect(handlers.on_sign_out)
