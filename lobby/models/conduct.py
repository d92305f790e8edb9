"""What players say and do to one another, and what is done about it."""

from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from chessdada.players.models import Player
from chessdada.words import gettext, gettext_lazy, in_english, joined, translated
from games.models import Game


class Abort(models.Model):
    """A game that a player has recently caused to be aborted."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    at = models.BigIntegerField()

    def __str__(self) -> str:
        return f"{self.player} aborted {self.game_id}"


class Decline(models.Model):
    """An invitation that was recently declined."""

    host = models.ForeignKey(Player, models.CASCADE, related_name="+")
    invited = models.ForeignKey(Player, models.CASCADE, related_name="+")
    table = models.CharField(max_length=32, db_index=True)
    reason = models.CharField(max_length=20)  # one of `invitations.REASONS`
    at = models.BigIntegerField()

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return f"{self.invited} declined {self.host}"


class Line(models.Model):
    """A line of chat, in a game if it has one, or else in a room."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="lines", db_index=False)
    room = models.CharField(max_length=50)
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="+", db_index=False)
    text = models.TextField()
    is_a_phrase = models.BooleanField(default=False, db_default=False)  # a ready-made one
    aside = models.BooleanField(default=False)  # a player's, but meant for the spectators
    at = models.DateTimeField(default=timezone.now, db_index=True)
    deleted = models.BooleanField(default=False)  # Admins can still read it, to judge a report.
    # On the games' clock, which all processes share.
    said_at = models.BigIntegerField()
    changed_at = models.BigIntegerField(db_index=True)

    class Meta:
        verbose_name, verbose_name_plural = (
            gettext_lazy("chat message"),
            gettext_lazy("chat messages"),
        )
        default_permissions = ["view", "delete"]
        indexes = [
            models.Index(fields=["room", "-id"], condition=Q(game=None), name="room_chat"),
            models.Index(fields=["game", "-id"], name="game_chat"),
            models.Index(fields=["player", "-id"], name="lines_by_player"),
        ]

    def __str__(self) -> str:
        return f"{self.player}: {self.words}"

    @property
    def words(self) -> str:
        """The text as a reader gets it. Only a ready-made phrase is translated."""
        return translated(self.text) if self.is_a_phrase else self.text


class Block(models.Model):
    """Keeps two players apart: they are not paired, and neither invites or hears the other."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="blocks", db_index=False)
    blocked = models.ForeignKey(Player, models.CASCADE, related_name="+")

    class Meta:
        default_permissions = []
        constraints = [
            models.UniqueConstraint(fields=["player", "blocked"], name="blocked_once"),
            models.CheckConstraint(condition=~Q(player=F("blocked")), name="blocks_another"),
        ]

    def __str__(self) -> str:
        return f"{self.player} blocks {self.blocked}"


class Mute(models.Model):
    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="mute")
    until = models.DateTimeField(null=True)  # or until it is lifted
    by_organiser = models.BooleanField(default=False)  # Otherwise only an admin can change it.

    class Meta:
        default_permissions = []
        permissions = [("mute_players", "Can mute players")]

    def __str__(self) -> str:
        return in_english(self.in_words)

    @property
    def in_words(self) -> str:
        return (
            gettext("Muted until %(end)s.", end=self._end)
            if self.until
            else gettext("Muted until that is lifted.")
        )

    @property
    def for_its_player(self) -> str:
        if self.until:
            return gettext("You are muted until %(end)s.", end=self._end)
        return gettext("You are muted until that is lifted.")

    @property
    def _end(self) -> str:
        """The end with its time zone, since a socket knows only the site's."""
        return joined([self.until, f"{timezone.localtime(self.until):%Z}"])

    @property
    def holds(self) -> bool:
        return self.until is None or timezone.now() < self.until


class Report(models.Model):
    """A player asks the admins to look at a line or at a game."""

    player = models.ForeignKey(
        Player, models.CASCADE, related_name="+", verbose_name=gettext_lazy("made by")
    )
    line = models.ForeignKey(Line, models.CASCADE, null=True, related_name="+")
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="+")
    text = models.TextField(blank=True)
    at = models.DateTimeField(default=timezone.now)
    closed = models.BooleanField(default=False, db_index=True)

    class Meta:
        verbose_name, verbose_name_plural = gettext_lazy("report"), gettext_lazy("reports")
        default_permissions = ["view", "change"]
        constraints = [
            models.UniqueConstraint(fields=["player", "line"], name="line_reported_once"),
            models.UniqueConstraint(fields=["player", "game"], name="game_reported_once"),
        ]

    def __str__(self) -> str:
        return gettext("Report by %(player)s", player=self.player)
