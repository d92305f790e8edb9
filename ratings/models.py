"""Stores the ledger of every rating change, the results of audits and the pool's sums."""

from typing import Any, NoReturn

from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from chessdada.players.bands import FLOOR
from chessdada.players.models import Player
from chessdada.web.viewer import Viewer
from chessdada.words import gettext, gettext_lazy, pgettext_lazy
from games.models import Game


class AppendOnly(Exception):
    """Raised on an attempt to change or delete a ledger entry."""

    def __init__(self) -> None:
        super().__init__(gettext("The ledger is append-only. Add a correction instead."))


class Kind(models.TextChoices):
    """What caused a change in rating."""

    GAME = "game", gettext_lazy("Game")
    ADJUSTMENT = "adjustment", gettext_lazy("Adjustment")
    OPENING = "opening", pgettext_lazy("a ledger entry", "Opening")
    VOID = "void", pgettext_lazy("a ledger entry", "Void")
    REFUND = "refund", pgettext_lazy("a ledger entry", "Refund")
    UNDO = "undo", pgettext_lazy("a ledger entry", "Undo")


class Entries(models.QuerySet["Entry"]):
    """A query of ledger entries, which refuses to update or delete them."""

    def of(self, player: int) -> "Entries":
        """Return a player's entries, newest first."""
        return self.filter(player=player).with_games().order_by("-id")

    def with_games(self, *others: str) -> "Entries":
        """Read each entry with its opponent, its game and any other relations."""
        return self.select_related("opponent", "game", *others).defer("game__final")

    def update(self, **kwargs: Any) -> NoReturn:
        raise AppendOnly

    def delete(self) -> NoReturn:
        raise AppendOnly


class Entry(models.Model):
    """One change to a player's rating.

    A player's entries are written under their lock, so `id` gives their order.
    """

    player = models.ForeignKey(Player, models.PROTECT, related_name="entries", db_index=False)
    kind = models.CharField(gettext_lazy("Kind"), max_length=10, choices=Kind)
    at = models.DateTimeField(default=timezone.now)
    before = models.IntegerField(gettext_lazy("Before"))
    change = models.IntegerField()
    after = models.IntegerField(gettext_lazy("After"))
    games = models.PositiveIntegerField("rated games afterwards")
    new_peak = models.BooleanField(default=False)

    # The game that was rated, voided or refunded.
    game = models.ForeignKey(
        Game, models.PROTECT, null=True, related_name="entries", db_index=False
    )
    opponent = models.ForeignKey(
        Player, models.PROTECT, null=True, related_name="+", db_index=False
    )
    room = models.CharField(max_length=50, blank=True)  # the game's, so that an index can serve it

    # The adjustment that an undo takes back.
    undoes = models.ForeignKey(
        "self", models.PROTECT, null=True, related_name="undos", db_index=False
    )

    # What a game's change was worked out from. `rating` is the player's at the start, and differs
    # from `before` if it changed during the game.
    rating = models.IntegerField("rating at the start", null=True)
    opponent_rating = models.IntegerField(null=True)
    k = models.PositiveSmallIntegerField("K", null=True)
    expected = models.FloatField(null=True)
    score = models.FloatField(null=True)
    # The player had another rated game in progress, which started from an earlier rating.
    overlaps = models.BooleanField(default=False)

    admin = models.CharField(max_length=20, blank=True)
    reason = models.TextField("private reason", blank=True)
    note = models.TextField("public note", blank=True)

    objects = Entries.as_manager()

    class Meta:
        verbose_name = gettext_lazy("ledger entry")
        verbose_name_plural = gettext_lazy("ledger entries")
        default_permissions = ["view"]
        permissions = [("correct_ratings", "Can adjust ratings, void games and refund opponents")]
        indexes = [
            models.Index(fields=["player", "-id"], name="history"),
            models.Index(fields=["opponent", "-id"], name="entries_by_opponent"),
            models.Index(fields=["kind", "-id"], name="entries_by_kind"),
            models.Index(fields=["room", "-id"], name="entries_by_room"),
            models.Index(fields=["at"], name="entries_by_time"),
        ]
        constraints = [
            # This keeps a game from being rated, voided or refunded twice.
            models.UniqueConstraint(fields=["game", "player", "kind"], name="once_a_game"),
            models.UniqueConstraint(
                fields=["undoes"], condition=Q(undoes__isnull=False), name="undone_once"
            ),
            models.CheckConstraint(condition=Q(after=F("before") + F("change")), name="adds_up"),
            models.CheckConstraint(condition=Q(after__gte=FLOOR), name="entry_keeps_the_floor"),
        ]

    def __str__(self) -> str:
        return f"{self.player}: {self.before} → {self.after}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            raise AppendOnly
        super().save(*args, **kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise AppendOnly

    def is_of_a_game_hidden_from(self, viewer: Viewer) -> bool:
        return self.game is not None and not self.game.is_seen_by(viewer)

    @property
    def can_be_undone(self) -> bool:
        return self.kind == Kind.ADJUSTMENT and not self.undos.exists()


class Audit(models.Model):
    """The result of one audit: how much it checked, and the faults that it found."""

    at = models.DateTimeField(default=timezone.now)
    players = models.PositiveIntegerField()
    games = models.PositiveIntegerField()
    entries = models.PositiveIntegerField()
    faults = models.PositiveIntegerField()
    first_faults = models.JSONField(default=list)

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        checked = gettext(
            "players: %(players)s, games: %(games)s, entries: %(entries)s",
            players=self.players,
            games=self.games,
            entries=self.entries,
        )
        if self.faults:
            return gettext(
                "The audit failed (faults: %(faults)s, %(checked)s).",
                faults=self.faults,
                checked=checked,
            )
        return gettext("The ledger is sound (%(checked)s).", checked=checked)


class PoolProgress(models.Model):
    """How much of the ledger is in the pool's sums, which `pool.summing` keeps. It has one row."""

    version = models.BigIntegerField(default=0)
    last_entry = models.BigIntegerField(default=0)
    gaps = models.JSONField(default=list)
    time_zone = models.CharField(max_length=100, blank=True)  # in which the days were counted

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return f"Summed up to entry {self.last_entry}"


class PoolPeriod(models.Model):
    """The pool's sums for one day or one month."""

    pk = models.CompositePrimaryKey("is_month", "first_day")
    is_month = models.BooleanField()
    first_day = models.DateField()
    totals = models.TextField()  # a `Totals`, as JSON

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return f"The sums from {self.first_day}"


class PoolPlayer(models.Model):
    """The pool's sums for one player."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    career = models.TextField()  # a `Career`, as JSON
    # These are copied from it, so that a query can add them up.
    games = models.IntegerField()
    gained = models.IntegerField()
    last_played = models.DateField(null=True)

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return f"The sums of player {self.player_id}"


# Group a period's entries by this. For the bare column, SQLite would go by the index of players and
# read the whole ledger.
BY_PLAYER = F("player") + 0
# The entries of games that were played on the site. A recorded game has no room.
PLAYED_HERE = Q(kind=Kind.GAME) & ~Q(room="")
