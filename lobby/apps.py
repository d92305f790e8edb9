"""The lobby app's configuration."""

from importlib import import_module

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out

from games.signals import ending_announced, game_finished


class LobbyConfig(AppConfig):
    name = "lobby"

    def ready(self) -> None:
        from chessdada.live.heartbeat import clock_set_back
        from lobby import clock_changes
        from lobby.moderation import aborts
        from lobby.tables import seating, tracker

        import_module("lobby.chat.handlers")

        game_finished.connect(seating.free_seats)
        game_finished.connect(aborts.record)
        ending_announced.connect(tracker.on_ending)
        clock_set_back.connect(clock_changes.shift_times)
        user_logged_out.connect(tracker.on_sign_out)
