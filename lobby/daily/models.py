"""Offers of daily games, and whose move it is in those in progress."""

from django.db import models
from django.db.models import Exists, OuterRef, Q

from chessdada.players.models import Player
from chessdada.web.viewer import Viewer
from games.models import Game, new_game_id
from games.rules.terms import DaysAMove
from lobby.models import Block, Room


def new_offer_id() -> str:
    """Return an id for an offer, which its game will have too."""
    return new_game_id()


class Offers(models.QuerySet["Offer"]):
    def standing(self, now: int) -> "Offers":
        standing = self.filter(lapses_at__gt=now, host__shut_out=False)
        return standing.select_related("host", "invited", "room")

    def of(self, player: int) -> "Offers":
        return self.filter(Q(host=player) | Q(invited=player))

    def open_to(self, viewer: Viewer) -> "Offers":
        """Keep those that the viewer made or may accept."""
        me, host = viewer.player, OuterRef("host")
        blocks = Block.objects.filter(Q(player=me, blocked=host) | Q(player=host, blocked=me))
        for_them = Q(invited=me) | Q(~Exists(blocks), invited=None)
        return self.filter(Q(host=me) | (for_them & viewer.group_is_seen("room__group")))


class Offer(models.Model):
    """An offer to one player, or to anyone in the room. Its host's lock guards it."""

    id = models.CharField(primary_key=True, max_length=32, default=new_offer_id)
    room = models.ForeignKey(Room, models.CASCADE, related_name="daily_offers")
    host = models.ForeignKey(Player, models.CASCADE, related_name="+")
    invited = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    days = models.PositiveSmallIntegerField()
    color = models.CharField(max_length=6)  # the host's: white, black or random
    drawn_color = models.CharField(max_length=5, blank=True)  # as an invitation's `Table` has it
    lapses_at = models.BigIntegerField(db_index=True)
    by_client = models.BooleanField(default=False)  # It was made through the Lichess API.

    objects = Offers.as_manager()

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return self.id

    @property
    def time_control(self) -> DaysAMove:
        return DaysAMove(self.days)

    @property
    def rated(self) -> bool:
        return self.room.rated and not (self.host.bot or (self.invited and self.invited.bot))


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
    # The mover's email waits for them to go offline, or to confirm their address.
    email_waits = models.BooleanField(default=False)

    objects = Turns.as_manager()

    class Meta:
        default_permissions = []
        indexes = [
            models.Index(fields=["mover"], condition=Q(email_waits=True), name="waiting_emails")
        ]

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
