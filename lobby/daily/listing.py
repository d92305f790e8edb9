"""Lists a player's daily games and offers, for the routes and the pages."""

from dataclasses import dataclass

from django.db.models import Case, Max, Q, When

from chessdada.players.models import Player
from chessdada.web.viewer import Viewer
from games import schemas
from games.live.reading import GameReader
from games.models import Game, GameKind, games_with_players
from games.rules.terms import Color
from lobby.chat import lines
from lobby.chat.filters import BY_A_PLAYER
from lobby.daily import turns
from lobby.daily.models import Turn
from lobby.models import Line, Table
from lobby.moderation import blocks
from lobby.tables import finding

MAX_OFFERS_LISTED = 200
ENDED_SHOWN, ENDED_SEARCHED = 5, 30


@dataclass(frozen=True)
class OwnGame:
    """A game from one player's side."""

    row: Game
    game: schemas.Game
    color: Color

    @property
    def is_my_move(self) -> bool:
        return self.game.turn is self.color

    @property
    def time_left(self) -> int:
        """The milliseconds that the side to move has left."""
        clock = self.game.clock
        assert clock is not None
        return min(clock.white, clock.black) if clock.first_move is None else clock.first_move

    @property
    def is_urgent(self) -> bool:
        return self.is_my_move and self.time_left <= turns.warning_time(self.row)

    @property
    def opponent(self) -> Player:
        return self.row.player(self.color.other)


@dataclass(frozen=True)
class Waiting:
    """What waits for a player. It can be cached, since it does not depend on the time."""

    games: int  # in which it is their move
    offers_lapse_at: list[int]  # for each offer that names them

    def count(self, now: int) -> tuple[int, int]:
        """Return the number of games, and the number of offers that still stand."""
        return self.games, sum(lapses_at > now for lapses_at in self.offers_lapse_at)


def waiting_for(player: int) -> Waiting:
    offers = Table.objects.filter(invited=player).daily(now=0).values_list("lapses_at", flat=True)
    return Waiting(Turn.objects.filter(mover=player).count(), list(filter(None, offers)))


def games(reader: GameReader, player: int, *, only_my_move: bool = False) -> list[OwnGame]:
    """Return a player's games in progress: their move first, and then the most urgent first."""
    theirs = Turn.objects.filter(mover=player) if only_my_move else Turn.objects.of(player)
    ids = list(theirs.values_list("game", flat=True))
    found = [
        OwnGame(row, reader.describe(row), Color.WHITE if row.white_id == player else Color.BLACK)
        for row in games_with_players(ids)
    ]
    going_on = (own for own in found if own.game.status == "live")
    return sorted(going_on, key=lambda own: (not own.is_my_move, own.time_left, own.row.id))


def offers(viewer: Viewer, now: int) -> list[Table]:
    """Return the viewer's own offers and those that name them, and then the latest open ones."""
    is_for_anyone = Q(invited=None) & ~Q(host=viewer.player)
    standing = finding.daily_offers(viewer, now)
    return list(
        standing.order_by(Case(When(is_for_anyone, then=1), default=0), "-lapses_at", "id")[
            :MAX_OFFERS_LISTED
        ]
    )


def unanswered_lines(player: int, own_games: list[OwnGame]) -> dict[str, str]:
    """Return the opponent's words, for each game in which they were the last player to speak."""
    rows = {own.row.id: own.row for own in own_games}
    if not rows:
        return {}
    heard = Line.objects.filter(BY_A_PLAYER, game__in=rows, deleted=False)
    latest = Line.objects.filter(
        id__in=heard.values("game").annotate(last=Max("id")).values("last")
    )
    silenced = blocks.apart([player])[player] | {player}
    said = lines.still_allowed(latest.exclude(player__in=silenced).select_related("player"))
    return {str(line.game_id): line.words for line in said if lines.switches(line.room).chat_open}


def lately_ended(player: int) -> list[Game]:
    sides = Game.objects.filter(kind=GameKind.DAILY).exclude(ended_at=None).of(player)
    found = [game for side in sides for game in side.with_players().defer("final")[:ENDED_SEARCHED]]
    return sorted(found, key=lambda game: game.ended_at or game.started_at)[::-1][:ENDED_SHOWN]
