"""Whose move it is in each daily game in progress."""

from django.db import models
from django.db.models import Q

from chessdada.players.models import Player
from games.models import Game, new_game_id


def new_offer_id() -> str:
    """Return an id for an offer. The first migration names this function."""
    return new_game_id()


class Turns(models.QuerySet["Turn"]):
    def of(self, player: int) -> "Turns":
        return self.filter(Q(mover=player) | Q(waiter=player))


class Turn(models.Model):
    """Whose move it is in a daily game in progress, so that no list has to read every log."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    mover = models.ForeignKey(Player, models.DO_NOTHING, related_name="+")
    waiter = models.ForeignKey(Player, models.DO_NOTHING, related_name="+")
    # When the `TurnWatcher` next has something to do, if it has.
    look_at = models.BigIntegerField(null=True, db_index=True)

    objects = Turns.as_manager()

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return f"{self.mover} in {self.game_id}"


class ClientGame(models.Model):
    """A daily game in progress that a player asked for or accepted through the Lichess API."""

    turn = models.ForeignKey(Turn, models.CASCADE, related_name="clients")
    player = models.ForeignKey(Player, models.DO_NOTHING, related_name="+", db_index=False)

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return f"{self.player} in {self.turn_id}"
