"""Starts the games of a daily Swiss or round robin. Each step checks again, under lock."""

from collections import Counter
from collections.abc import Iterator

from chessdada.live.heartbeat import Moment
from chessdada.players.models import Player
from lobby.tournaments import playing
from lobby.tournaments.live_rounds import in_lots
from lobby.tournaments.models import Board, Tournament, changing
from lobby.tournaments.reading import still_entered

MAX_GAMES_AT_ONCE = 10  # for one player


def boards_due(tournament: Tournament, now: int) -> list[list[int]]:
    """Return the ids of the boards to start or to forfeit, in lots of one transaction each."""
    return in_lots([board.id for board, _ in _due(tournament)])


def serve_boards(id: str, ids: list[int], moment: Moment) -> None:
    """Start these boards' games, or score them against whoever has left the tournament."""
    with changing(id) as tournament:
        asked = tournament.boards.filter(id__in=ids)
        if tournament.held or not tournament.is_running or not asked:
            return
        Player.objects.lock(*(player for board in asked for player in board.players))
        room = playing.room_of(tournament)
        for board, missing in list(_due(tournament, ids)):
            if missing:
                playing.forfeit(tournament, board, missing)
                board.save()
            else:
                playing.start_game(tournament, board, room, moment)


def _due(tournament: Tournament, ids: list[int] | None = None) -> Iterator[tuple[Board, list[int]]]:
    """Yield each board that need wait no longer, earliest round first, with whoever is missing."""
    waiting = tournament.boards.waiting()
    if not (boards := list(waiting.filter(id__in=ids) if ids else waiting)):
        return
    entered = still_entered(tournament, {player for board in boards for player in board.players})
    in_progress = tournament.boards.in_progress().values_list("white", "black")
    games = Counter(player for pair in in_progress for player in pair)
    for board in boards:
        if missing := [player for player in board.players if player not in entered]:
            yield board, missing
        elif all(games[player] < MAX_GAMES_AT_ONCE for player in board.players):
            games.update(board.players)
            yield board, []
