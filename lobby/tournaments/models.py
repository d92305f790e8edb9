"""Tournaments, with their entrants, rounds and boards. No score is stored, only results."""

import re
from collections.abc import Iterable
from datetime import UTC, date, datetime

from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone

from chessdada.players.models import ClubGroup, Player
from chessdada.refusal import Code, Refusal
from chessdada.web.days import site_date
from chessdada.web.viewer import Viewer
from chessdada.words import Text, gettext, pgettext_lazy, translated
from games.models import ID, Game, new_game_id
from games.rules.terms import Color, DaysAMove, TimeControl


class Status(models.TextChoices):
    PLANNED = "planned"
    RUNNING = "running"
    FINISHED = "finished"


class NoSuchTournament(Refusal):
    def __init__(self) -> None:
        super().__init__(Code.NOT_FOUND, gettext("There is no such tournament."))


class NotNow(Refusal):
    """Something that the tournament's present state does not allow."""

    def __init__(self, message: Text) -> None:
        super().__init__(Code.NOT_NOW, message)


def new_tournament_id() -> str:
    return new_game_id()[:8]


def posted_or_new_id(posted: str) -> str:
    """Return the id that a form carries so that sending it twice makes one row, or a new id."""
    return posted if re.fullmatch("[A-Za-z0-9]{8}", posted) else new_tournament_id()


class Tournaments(models.QuerySet["Tournament"]):
    def seen_by(self, viewer: Viewer) -> "Tournaments":
        return self.filter(viewer.group_is_seen())

    def organised_by(self, viewer: Viewer) -> "Tournaments":
        """Keep the tournaments for which `Tournament.is_organised_by` holds."""
        return self if viewer.organises_site else self.filter(group__in=viewer.organised_groups)

    def find(self, id: str, viewer: Viewer) -> "Tournament":
        """Return a tournament. One that the viewer may not see is refused as absent."""
        found = self.seen_by(viewer).filter(id=id).first() if re.fullmatch(ID, id) else None
        if found is None:
            raise NoSuchTournament()
        return found


class Tournament(models.Model):
    id = models.CharField(primary_key=True, max_length=32, default=new_tournament_id)
    name = models.CharField(max_length=80)
    system = models.CharField(max_length=12)  # a key of `systems.SYSTEMS`
    play = models.CharField(max_length=10)  # a key of `play.WAYS`
    rated = models.BooleanField()
    rounds = models.PositiveSmallIntegerField(null=True)  # A round robin's is known at its start.
    double = models.BooleanField(default=False)
    minutes = models.PositiveSmallIntegerField(null=True)  # of an arena
    initial = models.PositiveIntegerField()
    increment = models.PositiveIntegerField()
    days = models.PositiveSmallIntegerField(null=True)  # for each move, in daily play
    room = models.CharField(max_length=50)  # its slug
    # Who may see it. Like a game, it stays hidden after its group has been deleted.
    group = models.ForeignKey(
        ClubGroup, models.DO_NOTHING, null=True, related_name="+", db_constraint=False
    )
    admits_guests = models.BooleanField(default=True)
    starts_at = models.DateTimeField(null=True)
    first_color = models.CharField(max_length=5)
    tiebreaks = models.JSONField(default=list)
    break_seconds = models.PositiveIntegerField()
    wait_seconds = models.PositiveIntegerField()
    days_between_rounds = models.PositiveSmallIntegerField(null=True)  # of live play
    round_times = models.JSONField(default=dict)  # by round. See `timetable`.
    bye_points = models.FloatField(default=1)  # for the odd player of a Swiss
    # A ladder's terms. Each share is a fraction of a player's own value.
    top_value = models.PositiveSmallIntegerField(null=True)
    absence_share = models.CharField(max_length=7, default="1/3")
    bye_share = models.CharField(max_length=7, default="2/3")
    duty_share = models.CharField(max_length=7, default="2/3")
    absence_limit = models.PositiveSmallIntegerField(null=True)
    rematch_after = models.PositiveSmallIntegerField(default=4)
    created_at = models.DateTimeField(default=timezone.now)

    status = models.CharField(max_length=10, choices=Status, default=Status.PLANNED, db_index=True)
    started_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)
    round = models.PositiveSmallIntegerField(default=0)  # the latest that is paired
    held = models.BooleanField(default=False)  # Nothing is paired, started or forfeited by itself.
    dead_end = models.CharField(max_length=200, blank=True)  # why the next round has no pairing
    # When the break, or an arena, ends. It has been moved for every outage up to `outage`.
    due_at = models.BigIntegerField(null=True)
    outage = models.BigIntegerField(default=0)
    # The ids of those in first place, for lists. Every change after the finish renews them.
    winners = models.JSONField(null=True)

    objects = Tournaments.as_manager()

    class Meta:
        default_permissions = []
        indexes = [models.Index(fields=["-created_at", "id"], name="newest_tournaments")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.id])

    @property
    def dead_end_in_words(self) -> str:
        return translated(self.dead_end)

    @property
    def time_control(self) -> TimeControl | DaysAMove:
        return DaysAMove(self.days) if self.days else TimeControl(self.initial, self.increment)

    @property
    def is_planned(self) -> bool:
        return self.status == Status.PLANNED

    @property
    def is_running(self) -> bool:
        return self.status == Status.RUNNING

    @property
    def is_finished(self) -> bool:
        return self.status == Status.FINISHED

    @property
    def next_round_at(self) -> datetime | None:
        """When the next round starts, if it is waiting for a set time."""
        is_waiting = self.is_running and self.has_timed_round and not self.held
        return (
            datetime.fromtimestamp(self.due_at / 1000, UTC) if is_waiting and self.due_at else None
        )

    @property
    def has_timed_round(self) -> bool:
        """Whether the next round begins at a time of day."""
        has_own_time = str(self.round + 1) in self.round_times
        return self.round > 0 and bool(has_own_time or self.days_between_rounds)

    def is_organised_by(self, viewer: Viewer) -> bool:
        return viewer.organises_site or self.group_id in viewer.organised_groups

    def check_organiser(self, viewer: Viewer) -> None:
        if not self.is_organised_by(viewer):
            raise Refusal(Code.FORBIDDEN, gettext("Only this tournament’s organisers can do that."))

    def check_not_finished(self) -> None:
        if self.is_finished:
            raise NotNow(gettext("The tournament has finished."))

    def check_running(self) -> None:
        if not self.is_running:
            self.check_not_finished()
            raise NotNow(gettext("The tournament has not started."))


class Absence(models.TextChoices):
    """Why an entrant is not being paired."""

    WITHDRAWN = "withdrawn", pgettext_lazy("an entrant", "withdrawn")
    NO_SHOW = "no_show", pgettext_lazy("an entrant", "away")
    # An organiser has taken them out, and only an organiser can bring them back.
    REMOVED = "removed", pgettext_lazy("an entrant", "removed")


class Entrant(models.Model):
    """A player in a tournament. Starting numbers go by `rating`, and then by `id`."""

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="entrants", db_index=False
    )
    player = models.ForeignKey(Player, models.CASCADE, related_name="entrances")
    rating = models.IntegerField()  # at the start, or at a later entry
    absence = models.CharField(max_length=10, choices=Absence, blank=True)
    # Set when a round robin finishes, so that nothing which happens later changes who is ranked.
    missed_the_finish = models.BooleanField(default=False)
    # The round of the latest checklist of who is here, if they were not ticked on it.
    absent_from = models.PositiveSmallIntegerField(null=True)

    class Meta:
        default_permissions = []
        ordering = ["-rating", "id"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "player"], name="entered_once")
        ]

    def __str__(self) -> str:
        return f"{self.player} in {self.tournament}"


class Bye(models.Model):
    """A round that an entrant sits out."""

    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="byes", db_index=False)
    round = models.PositiveSmallIntegerField()
    points = models.FloatField()
    club_duty = models.BooleanField(default=False)

    class Meta:
        default_permissions = []
        constraints = [models.UniqueConstraint(fields=["entrant", "round"], name="one_bye_a_round")]

    def __str__(self) -> str:
        return f"{self.entrant}, round {self.round}"


class KeptApart(models.Model):
    one = models.ForeignKey(Entrant, models.CASCADE, related_name="+")
    other = models.ForeignKey(Entrant, models.CASCADE, related_name="+")

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return f"{self.one.player} and {self.other.player}"


class Round(models.Model):
    """A round that has been paired. An arena has one, which holds all its games."""

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="paired", db_index=False
    )
    number = models.PositiveSmallIntegerField()
    deadline = models.DateTimeField(null=True)

    class Meta:
        default_permissions = []
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="paired_once")]

    def __str__(self) -> str:
        return f"{self.tournament}, round {self.number}"


class Boards(models.QuerySet["Board"]):
    def open(self) -> "Boards":
        return self.filter(result="")

    def waiting(self) -> "Boards":
        """Return the open boards whose game is still to be started."""
        return self.open().filter(game=None, set_aside=False)

    def in_progress(self) -> "Boards":
        return self.open().exclude(game=None)

    def of(self, player: int | None) -> "Boards":
        return self.filter(Q(white=player) | Q(black=player)) if player else self.none()

    def unrated(self) -> "Boards":
        """Return the boards whose typed result is yet to become a recorded game."""
        return self.exclude(typed_on=None)

    def begun(self) -> "Boards":
        return (
            self.exclude(black=None)
            .exclude(result="", game=None)
            .filter(forfeited_on_leaving=False)
        )


class Board(models.Model):
    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="boards", db_index=False
    )
    round = models.PositiveSmallIntegerField()
    number = models.PositiveIntegerField()
    white = models.ForeignKey(Player, models.DO_NOTHING, related_name="+")
    black = models.ForeignKey(Player, models.DO_NOTHING, null=True, related_name="+")  # or a bye
    result = models.CharField(max_length=7, blank=True)
    # The game that is being played, or that gave the result, or that was recorded from it.
    game = models.OneToOneField(Game, models.DO_NOTHING, null=True, related_name="board")
    plies = models.PositiveSmallIntegerField(null=True)  # of a game that was played here
    typed_on = models.DateField(null=True)  # Only a typed result that is yet to be rated has this.
    # It waits for the organiser, so no game starts by itself and any in progress is called off.
    set_aside = models.BooleanField(default=False)
    # Its result is a forfeit by a player who left, and is taken out if they come back.
    forfeited_on_leaving = models.BooleanField(default=False)
    # In live play, when whoever is missing forfeits. In arranged play, when `ready` lapses.
    waits_until = models.BigIntegerField(null=True)
    ready = models.CharField(max_length=5, blank=True)  # the colour that has asked to start

    objects = Boards.as_manager()

    class Meta:
        default_permissions = []
        ordering = ["round", "number"]
        indexes = [models.Index(fields=["tournament"], condition=Q(result=""), name="open_boards")]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "round", "number"], name="one_board"),
            models.CheckConstraint(condition=~Q(white=F("black")), name="two_players_at_a_board"),
        ]

    def __str__(self) -> str:
        return gettext(
            "%(tournament)s, round %(round)s, board %(number)s",
            tournament=self.tournament,
            round=self.round,
            number=self.number,
        )

    def get_absolute_url(self) -> str:
        return reverse("tournament-board", args=[self.tournament_id, self.round, self.number])

    @property
    def players(self) -> list[int]:
        return [player for player in (self.white_id, self.black_id) if player]

    @property
    def day(self) -> date | None:
        """The day on which it was played, if its game or its typed result says."""
        return self.game.day if self.game else self.typed_on

    @property
    def day_of_a_typed_result(self) -> date:
        """The day that a result gets if it is typed now. A changed result keeps its day."""
        return self.day or site_date()

    @property
    def is_in_progress(self) -> bool:
        return self.game_id is not None and not self.result

    @property
    def is_rated(self) -> bool:
        """Whether its result has changed ratings, so that changing it needs a reason."""
        return bool(self.result and self.game and self.game.rated and not self.game.voided)

    def ready_side(self, now: int) -> Color | None:
        """Return the colour that has asked to start, unless that request has lapsed."""
        return Color(self.ready) if self.ready and now < (self.waits_until or 0) else None


def players_of(boards: Iterable[Board]) -> set[int]:
    return {player for board in boards for player in board.players}
