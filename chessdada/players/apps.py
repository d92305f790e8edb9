"""The players app's configuration."""

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out


class PlayersConfig(AppConfig):
    name = "chessdada.players"

    def ready(self) -> None:
        from chessdada.players import sign_ins  # It imports models, which are only now loaded.

        user_logged_out.connect(sign_ins.on_sign_out)
