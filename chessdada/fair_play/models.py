"""Stores the games that wait for the engine, what it found, and what that adds up to."""

from django.db import models

from chessdada.fair_play.analysis import Judged
from chessdada.fair_play.measures import Level, Totals
from chessdada.players.models import Player
from chessdada.words import gettext, gettext_lazy, pgettext
from games.models import Game
from games.rules.terms import Color


class Cause(models.IntegerChoices):
    """Why a game is to be reviewed. The lowest number goes first."""

    ASKED = 1, gettext_lazy("an admin asked")
    REPORTED = 2, gettext_lazy("a player was reported")
    WINNER = 3, gettext_lazy("a player won a tournament")
    CLIMBER = 4, gettext_lazy("a rating rose fast")
    BOOSTING = 5, gettext_lazy("the game may have been thrown")


class WaitingGame(models.Model):
    """A place in the queue. It is deleted in the transaction that stores the game's reviews."""

    game = models.OneToOneField(Game, models.CASCADE, related_name="waiting_for_review")
    cause = models.PositiveSmallIntegerField(choices=Cause)
    failures = models.PositiveIntegerField(default=0)  # A game that fails lets the others pass.
    last_failure = models.TextField(blank=True)

    class Meta:
        default_permissions = []
        indexes = [models.Index(fields=["failures", "cause", "id"], name="next_to_review")]

    def __str__(self) -> str:
        return f"{self.game_id}, because {self.get_cause_display()}"


class Review(models.Model):
    """One player's side of a game, as the engine judged it."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="reviews", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    day = models.DateField()  # on which the game was played
    engine = models.CharField(max_length=100)
    stored_moves = models.JSONField()
    # The `Totals` of those moves.
    moves = models.PositiveSmallIntegerField()
    agreed = models.PositiveSmallIntegerField()
    lost = models.FloatField()
    points = models.FloatField()
    thrown = models.CharField(max_length=10, blank=True)  # a `measures.Thrown`, if they lost so

    class Meta:
        default_permissions = []
        constraints = [models.UniqueConstraint(fields=["game", "player"], name="reviewed_once")]

    def __str__(self) -> str:
        return f"{self.player} in {self.game_id}"

    @property
    def judged(self) -> list[Judged]:
        return [Judged(*move) for move in self.stored_moves]

    @property
    def color(self) -> Color:
        color = self.game.color_of(self.player_id)
        assert color is not None
        return color

    @property
    def opponent(self) -> Player:
        return self.game.player(self.color.other)

    @property
    def outcome(self) -> str:
        outcomes: dict[str, str] = {
            self.color.wins: pgettext("a game", "won"),
            self.color.other.wins: pgettext("a game", "lost"),
        }
        return outcomes.get(self.game.result, pgettext("a game", "drawn"))

    @property
    def totals(self) -> Totals:
        return Totals(self.moves, self.agreed, self.lost, self.points)


class Assessment(models.Model):
    """What all of a player's reviews add up to. It is stored so that players can be ranked."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    games = models.PositiveIntegerField(default=0)
    moves = models.PositiveIntegerField(default=0)
    agreement = models.FloatField(null=True)
    chances_lost = models.FloatField(null=True)
    score = models.FloatField(null=True)
    cautious_score = models.FloatField(null=True)  # This decides the level.
    level = models.CharField(max_length=12, default=Level.TOO_FEW.value)

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return f"{self.player}: {self.level}"

    @property
    def level_in_words(self) -> str:
        names: dict[str, str] = {
            Level.ORDINARY: gettext("ordinary"),
            Level.UNUSUAL: gettext("unusual"),
            Level.VERY_UNUSUAL: gettext("very unusual"),
        }
        return names.get(self.level) or gettext("too few moves")
