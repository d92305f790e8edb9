"""The lobby app's configuration."""

from importlib import import_module

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out

from games.signals import ending_announced, game_finished


class LobbyConfig(AppConfig):
    name = "lobby"

    def ready(self) -> None:
        from lobby import aborts, seating, usher

        import_module("lobby.chat.handlers")

        game_finished.connect(seating.free_seats)
        game_finished.connect(aborts.record)
        ending_announced.connect(usher.on_ending)
        user_logged_out.connect(usher.on_sign_out)
