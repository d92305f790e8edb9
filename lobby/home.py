"""Gathers what keeps the lobby lively when nobody is online: results, climbers and a puzzle."""

from dataclasses import dataclass

import chess
from django.utils import timezone

from chessdada.web.viewer import Viewer
from games.models import Game
from games.practice.puzzles import stock
from ratings import climbers

BOARDS_SHOWN = 4
OTHERS_SHOWN = 4  # Of this many latest results, those with no moves are listed.
GAMES_SEARCHED = 30


@dataclass(frozen=True)
class Diagram:
    """A position for a small board."""

    fen: str
    last_move: str
    bottom: str = "white"


def contents(viewer: Viewer) -> dict[str, object]:
    results = _latest_results(viewer)
    with_moves = [game for game in results if game.final and game.final["moves"]]
    return {
        "results_with_boards": [(game, _last_position(game)) for game in with_moves[:BOARDS_SHOWN]],
        "other_results": [game for game in results[:OTHERS_SHOWN] if game not in with_moves],
        "climbers": climbers.of_the_week(),
        "puzzle": _puzzle(),
    }


def _latest_results(viewer: Viewer) -> list[Game]:
    newest = Game.objects.newest_first().values("id")[:GAMES_SEARCHED]
    games = Game.objects.seen_by(viewer).filter(id__in=newest, voided=False).exclude(result="")
    return list(games.with_players().newest_first())


def _last_position(game: Game) -> Diagram:
    assert game.final is not None
    return Diagram(game.final["fen"], game.final["moves"][-1])


def _puzzle() -> Diagram | None:
    """Return today's puzzle as it stands after the opponent's move."""
    if (puzzle := stock.of_the_day(timezone.localdate())) is None:
        return None
    board, first = chess.Board(puzzle.fen), puzzle.moves.split()[0]
    board.push_uci(first)
    return Diagram(board.fen(), first, chess.COLOR_NAMES[board.turn])
