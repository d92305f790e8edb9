"""The daily app's configuration."""

from django.apps import AppConfig
from django.db.models.signals import post_delete, post_save

from games.signals import game_finished, turn_began


class DailyConfig(AppConfig):
    name = "lobby.daily"

    def ready(self) -> None:
        # These import models, which Django has only now loaded.
        from lobby.daily import offers, turns
        from lobby.daily.models import Offer
        from lobby.models import Block

        turn_began.connect(turns.begin)
        game_finished.connect(turns.end)
        post_save.connect(offers.close_between, Block)
        post_delete.connect(offers.note_closed, Offer)
