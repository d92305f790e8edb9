"""A game, and the log of events that is its truth."""

import re
import secrets
import string
from collections.abc import Sequence
from datetime import date

from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from chessdada.db import sql
from chessdada.players.models import ClubGroup, Player
from chessdada.players.schemas import UNSHOWN, unshown
from chessdada.refusal import Code, Refusal
from chessdada.web.addresses import path_to
from chessdada.web.days import site_date
from chessdada.web.viewer import Viewer
from chessdada.words import gettext, gettext_lazy
from games.rules.terms import DAY_SECONDS, Color, DaysAMove, Reason, Speed, TimeControl

ID = r"[A-Za-z0-9]{1,32}"


class NoSuchGame(Refusal):
    def __init__(self) -> None:
        super().__init__(Code.NOT_FOUND, gettext("There is no such game."))


def new_game_id() -> str:
    """Return 16 random letters and digits."""
    digits, number = string.ascii_letters + string.digits, secrets.randbits(128)
    return "".join(digits[number // len(digits) ** place % len(digits)] for place in range(16))


class GameKind(models.TextChoices):
    LIVE = "live"
    DAILY = "daily"  # Each move may take days, and its players hold no seat.
    RECORDED = "recorded"  # It was played away from the site, and has no clock, room or log.


def speed_of(kind: str, initial: int, increment: int) -> Speed | None:
    """Return a game's speed, or None for a recorded game, whose time control is not known."""
    if kind == GameKind.LIVE:
        return TimeControl(initial, increment).speed
    return "daily" if kind == GameKind.DAILY else None


class Games(models.QuerySet["Game"]):
    def seen_by(self, viewer: Viewer) -> "Games":
        """Keep the games for which `Game.is_seen_by` holds."""
        own = Q(white=viewer.player) | Q(black=viewer.player) if viewer.player else Q()
        return self.filter(viewer.group_is_seen() | own)

    def in_progress(self) -> "Games":
        return self.filter(ended_at=None)

    def live(self) -> "Games":
        """Keep the games in progress whose players are at the board."""
        return self.in_progress().filter(kind=GameKind.LIVE)

    def in_progress_of(self, player: int) -> "Games":
        return self.filter(Q(white=player, ended_at=None) | Q(black=player, ended_at=None))

    def newest_first(self) -> "Games":
        return self.order_by("-started_at", "-id")

    def of(self, player: int) -> "tuple[Games, Games]":
        """Return a player's games as White and as Black. One query would sort all of them."""
        return self.newest_first().filter(white=player), self.newest_first().filter(black=player)

    def with_players(self) -> "Games":
        return self.select_related("white", "black").defer(*unshown("white", "black"))


class Game(models.Model):
    id = models.CharField(primary_key=True, max_length=32)
    kind = models.CharField(max_length=10, choices=GameKind, default=GameKind.LIVE)
    room = models.CharField(gettext_lazy("Room"), max_length=50)
    # Who may see it. It stays hidden after its room or its group has been deleted.
    group = models.ForeignKey(
        ClubGroup,
        models.DO_NOTHING,
        null=True,
        related_name="+",
        db_constraint=False,
        db_index=False,
    )
    rated = models.BooleanField()
    private = models.BooleanField(default=False)  # The lobby does not list it.
    initial = models.PositiveIntegerField("seconds each")
    increment = models.PositiveIntegerField("seconds a move")
    white = models.ForeignKey(Player, models.PROTECT, related_name="+", db_index=False)
    black = models.ForeignKey(Player, models.PROTECT, related_name="+", db_index=False)
    white_rating = models.IntegerField("White's rating at the start")
    black_rating = models.IntegerField("Black's rating at the start")
    white_games = models.PositiveIntegerField("White's rated games at the start")
    black_games = models.PositiveIntegerField("Black's rated games at the start")
    started_at = models.DateTimeField(default=timezone.now)
    initial_fen = models.CharField("set position", max_length=100, blank=True)

    ended_at = models.DateTimeField(null=True)
    result = models.CharField(max_length=7, blank=True)
    reason = models.CharField(max_length=30, blank=True)
    voided = models.BooleanField(default=False)
    # The log's last state, from `schemas.to_store`, so that an ended game needs no replay.
    final = models.JSONField(null=True)

    opening = models.CharField(max_length=200, blank=True)  # An ended game's `Opening`, as text.

    # A recorded game has these, and its start and its end are when it was entered. A tournament's
    # game has the event and the round.
    played_on = models.DateField(null=True)
    event = models.CharField(max_length=100, blank=True)
    round = models.CharField(max_length=20, blank=True)
    recorded_by = models.ForeignKey(  # or nobody, if it came from the console
        Player, models.DO_NOTHING, null=True, related_name="+", db_index=False
    )

    objects = Games.as_manager()

    class Meta:
        verbose_name = gettext_lazy("game")
        verbose_name_plural = gettext_lazy("games")
        indexes = [
            models.Index(fields=["-started_at", "-id"], name="games_by_start"),
            models.Index(fields=["white", "-started_at", "-id"], name="games_as_white"),
            models.Index(fields=["black", "-started_at", "-id"], name="games_as_black"),
            models.Index(fields=["room", "-started_at", "-id"], name="games_by_room"),
            models.Index(fields=["reason", "-started_at", "-id"], name="games_by_ending"),
            models.Index(
                fields=["-started_at", "-id"], condition=Q(voided=True), name="voided_games"
            ),
            models.Index(
                fields=["-started_at", "-id"], condition=Q(ended_at=None), name="live_games"
            ),
            # Without the second field, SQLite would as soon read all of a player's games.
            models.Index(
                fields=["white", "ended_at"], condition=Q(ended_at=None), name="playing_as_white"
            ),
            models.Index(
                fields=["black", "ended_at"], condition=Q(ended_at=None), name="playing_as_black"
            ),
            models.Index(fields=["white", "black"], name="games_between"),
            models.Index(
                fields=["played_on", "white"],
                condition=Q(played_on__isnull=False),
                name="recorded_games",
            ),
        ]
        constraints = [models.CheckConstraint(condition=~Q(white=F("black")), name="two_players")]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return path_to("games", self.id)

    @property
    def time_control(self) -> TimeControl | DaysAMove:
        """A game that is played here has one, and a recorded game has not."""
        return DaysAMove(self.days) if self.days else TimeControl(self.initial, self.increment)

    @property
    def days(self) -> int | None:
        """How many days a daily game allows for each move."""
        return self.initial // DAY_SECONDS if self.is_daily else None

    @property
    def is_daily(self) -> bool:
        return self.kind == GameKind.DAILY

    @property
    def is_recorded(self) -> bool:
        return self.kind == GameKind.RECORDED

    @property
    def is_friendly(self) -> bool:
        """Whether moves may be taken back, and time given. Only a tournament's has an event."""
        return not self.rated and not self.event

    @property
    def speed(self) -> Speed | None:
        return speed_of(self.kind, self.initial, self.increment)

    @property
    def terms_in_words(self) -> str:
        """How it was played, such as `3+2`."""
        return gettext("Over the board") if self.is_recorded else str(self.time_control)

    @property
    def day(self) -> date:
        """The day on which it was played."""
        return self.played_on or site_date(self.started_at)

    @property
    def recorded_by_a_player(self) -> bool:
        return self.color_of(self.recorded_by_id) is not None

    @property
    def aborted(self) -> bool:
        return self.ended_at is not None and not self.result

    @property
    def reason_in_words(self) -> str:
        return str(Reason(self.reason).label) if self.reason else ""

    def is_seen_by(self, viewer: Viewer) -> bool:
        return viewer.sees_group(self.group_id) or self.color_of(viewer.player) is not None

    def refusal_of_an_outsider(self, message: str) -> Refusal:
        """Return the refusal for someone who is not playing. It does not betray a hidden game."""
        return Refusal(Code.FORBIDDEN, message) if self.group_id is None else NoSuchGame()

    def color_of(self, player: int | None) -> Color | None:
        if player == self.white_id:
            return Color.WHITE
        return Color.BLACK if player == self.black_id else None

    def player(self, color: Color) -> Player:
        return self.white if color is Color.WHITE else self.black

    def player_id(self, color: Color) -> int:
        return self.white_id if color is Color.WHITE else self.black_id

    def rating_of(self, color: Color) -> int:
        return self.white_rating if color is Color.WHITE else self.black_rating

    def games_of(self, color: Color) -> int:
        return self.white_games if color is Color.WHITE else self.black_games


GAME_COLUMNS = sql.Columns(Game, "game")
_WITHOUT_MOVES = sql.Columns(Game, "game", omit=["final"])
_WHITE, _BLACK = (sql.Columns(Player, color, omit=UNSHOWN) for color in Color)


def games_with_players(ids: Sequence[str], *, with_moves: bool = True) -> list[Game]:
    """Return these games, in the order of their ids."""
    rest = f"""
        FROM games_game game
        JOIN players_player white ON white.id = game.white_id
        JOIN players_player black ON black.id = game.black_id
        WHERE game.id IN ({sql.marks(ids)})
    """
    found, columns = {}, GAME_COLUMNS if with_moves else _WITHOUT_MOVES
    for game, white, black in sql.select([columns, _WHITE, _BLACK], rest, *ids) if ids else []:
        game.white, game.black = white, black
        found[game.id] = game
    return [found[id] for id in ids if id in found]


def find_game(id: str, viewer: Viewer | None = None) -> Game:
    """Return a game with its players, or refuse an id that is no game's.

    Given a viewer, it also refuses a game that they may not see.
    """
    (game,) = find_each_game([id])
    if game is None or not (viewer is None or game.is_seen_by(viewer)):
        raise NoSuchGame()
    return game


def find_each_game(ids: Sequence[str]) -> list[Game | None]:
    """Return the game, or None, for each of some ids that clients have given."""
    possible = [id for id in set(ids) if re.fullmatch(ID, id)]
    found = {game.id: game for game in games_with_players(possible)}
    return [found.get(id) for id in ids]


class Event(models.Model):
    """One of `rules.events`. Of two processes that decide the same `seq`, the key lets one win."""

    pk = models.CompositePrimaryKey("game", "seq")
    game = models.ForeignKey(Game, models.PROTECT, related_name="events", db_index=False)
    seq = models.PositiveIntegerField()
    data = models.TextField()

    def __str__(self) -> str:
        return f"{self.game_id} #{self.seq}"


class Schedule(models.Model):
    """When a game in progress next needs looking at. `games.schedule` explains it and writes it."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    look_at = models.BigIntegerField(db_index=True)
    # These are from the state that the time was worked out for.
    seq = models.PositiveIntegerField()
    outage = models.BigIntegerField()
    grace = models.PositiveIntegerField(null=True)  # or none, if no outage can pause the game

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return f"{self.game_id} at {self.look_at}"
