"""Counts each player's games in a period, and finds the days on which they came."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta
from statistics import multimode

from django.db.models import F, Q
from django.db.models.functions import Coalesce

from chessdada.club.models import ResultDay
from chessdada.web.days import site_date_of
from chessdada.web.viewer import Viewer
from games.models import Game, GameKind
from lobby.tournaments import systems
from lobby.tournaments.models import Board, Tournament
from lobby.tournaments.rules.crosstable import PLAYED
from ratings.rankings.days_of_play import played_from

# For each result without a game, whether White and Black were there.
WHO_CAME = {"+-": (True, False), "-+": (False, True), "--": (False, False)}


@dataclass
class Activity:
    """What some players did in a period, by their ids."""

    games: Counter[int] = field(default_factory=Counter)
    days: dict[int, set[date]] = field(default_factory=lambda: defaultdict(set))
    last_board: dict[int, date] = field(default_factory=dict)  # in the period or outside it


def note_day(instance: Board, raw: bool = False, **_: object) -> None:
    """Keep the day of a result that is typed in an unrated tournament. This receives `post_save`.

    Such a result never becomes a game, so nothing else says when it was played.
    """
    is_typed = instance.result in PLAYED and instance.black_id and not instance.game_id
    if is_typed and not raw and not instance.tournament.rated:
        ResultDay.objects.get_or_create(board=instance)


def activity(players: Collection[int], viewer: Viewer, since: date, until: date) -> Activity:
    """Add up the games and the tournament boards that the viewer may see."""
    found = Activity()
    games = Game.objects.seen_by(viewer).filter(Q(white__in=players) | Q(black__in=players))
    games = games.filter(played_from(since)).exclude(played_from(until + timedelta(days=1)))
    dated = games.exclude(result="").annotate(on=Coalesce("played_on", site_date_of("ended_at")))
    for *pair, day, kind, voided in dated.values_list("white", "black", "on", "kind", "voided"):
        for player in pair:
            found.games[player] += not voided
            if kind != GameKind.DAILY:  # It can end on a day when neither player is there.
                found.days[player].add(day)
    theirs = Board.objects.filter(Q(white__in=players) | Q(black__in=players)).values("tournament")
    for tournament in Tournament.objects.seen_by(viewer).filter(id__in=theirs, days=None):
        for player, day, is_a_typed_game in _boards(tournament):
            found.last_board[player] = max(day, found.last_board.get(player, day))
            if since <= day <= until:
                found.games[player] += is_a_typed_game
                found.days[player].add(day)
    return found


def _boards(tournament: Tournament) -> Iterator[tuple[int, date, bool]]:
    """Yield everyone who came to a board, its day, and whether it was played but has no `Game`.

    Where a round is played at one sitting, a bye, a forfeit or an open board has the round's day.
    """
    game_day = Coalesce("game__played_on", site_date_of("game__ended_at"))
    dated = tournament.boards.annotate(on=Coalesce(game_day, "typed_on", F("result_day__day")))
    boards = list(dated.values_list("round", "white", "black", "result", "game", "on"))
    system, days_of_round = systems.of(tournament), defaultdict(list)
    if not system.rounds_overlap and (system.way.is_simultaneous or not system.way.is_online):
        for round, *_, day in boards:
            if day:
                days_of_round[round].append(day)
    usual_day = {round: min(multimode(days)) for round, days in days_of_round.items()}
    for round, white, black, result, game, own_day in boards:
        if day := own_day or usual_day.get(round):
            for player, came in zip(
                (white, black), WHO_CAME.get(result, (True, True)), strict=True
            ):
                if player and came:
                    yield player, day, bool(black and result in PLAYED and not game)
