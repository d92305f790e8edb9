"""Daily play, where the site starts each game whether or not its players are online."""

from collections import Counter
from collections.abc import Iterator

from chessdada.words import gettext_lazy
from lobby.tournaments.models import Board, players_of
from lobby.tournaments.play.base import Due, Way

MAX_GAMES_AT_ONCE = 10  # for one player


class Daily(Way):
    key, name = "daily", gettext_lazy("Online, with days for each move")
    about = gettext_lazy("It runs by itself, and nobody has to be here at a set time.")
    settings = ("room", "days", "own_start")
    runs_by_itself = True

    def boards_due(self, boards: list[Board], now: int) -> Iterator[Due]:
        """Start games, earliest round first, or score them against whoever has left."""
        entered = self.still_entered(players_of(boards))
        in_progress = self.tournament.boards.in_progress().values_list("white", "black")
        games = Counter(player for pair in in_progress for player in pair)
        for board in boards:
            if missing := [player for player in board.players if player not in entered]:
                yield Due(board, missing)
            elif all(games[player] < MAX_GAMES_AT_ONCE for player in board.players):
                games.update(board.players)
                yield Due(board)
