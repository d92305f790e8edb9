"""Gathers what keeps the lobby lively when nobody is online: results, climbers and a puzzle."""

from dataclasses import dataclass

import chess
from django.core.cache import cache

from chessdada.web.days import site_date
from chessdada.web.viewer import Viewer
from games.models import Game, GameKind, games_with_players
from games.practice.puzzles import stock
from ratings.rankings import climbers

BOARDS_SHOWN = 4
OTHERS_SHOWN = 4  # Of this many latest results, those with no moves are listed.
GAMES_SEARCHED = 150
PUZZLE_KEPT_SECONDS = 60

# This is built once, since building a query takes longer than running it.
_RESULTS = (
    Game.objects.filter(id__in=Game.objects.newest_first().values("id")[:GAMES_SEARCHED])
    .filter(voided=False, private=False)
    .exclude(result="")
    .newest_first()
    .values_list("id", "kind", "group")
)


@dataclass(frozen=True)
class Diagram:
    """A position for a small board."""

    fen: str
    last_move: str
    bottom: str = "white"


def contents(viewer: Viewer) -> dict[str, object]:
    return {
        **recent_results(viewer),
        "climbers": climbers.of_the_week(),
        "puzzle": cache.get_or_set("puzzle-of-the-day", _puzzle, PUZZLE_KEPT_SECONDS),
    }


def recent_results(viewer: Viewer) -> dict[str, object]:
    results = _latest_results(viewer)
    with_moves = [game for game in results if game.final and game.final["moves"]]
    return {
        "results_with_boards": [(game, _last_position(game)) for game in with_moves[:BOARDS_SHOWN]],
        "other_results": [game for game in results[:OTHERS_SHOWN] if game not in with_moves],
    }


def _latest_results(viewer: Viewer) -> list[Game]:
    """Return the latest results, and enough others to fill the boards."""
    shown = [(id, kind) for id, kind, group in _RESULTS.all() if viewer.sees_group(group)]
    played_here = [id for id, kind in shown if kind != GameKind.RECORDED][:BOARDS_SHOWN]
    return games_with_players(
        [id for place, (id, _) in enumerate(shown) if place < OTHERS_SHOWN or id in played_here]
    )


def _last_position(game: Game) -> Diagram:
    assert game.final is not None
    return Diagram(game.final["fen"], game.final["moves"][-1])


def _puzzle() -> Diagram | None:
    """Return today's puzzle as it stands after the opponent's move."""
    if (puzzle := stock.of_the_day(site_date())) is None:
        return None
    board, first = chess.Board(puzzle.fen), puzzle.moves.split()[0]
    board.push_uci(first)
    return Diagram(board.fen(), first, chess.COLOR_NAMES[board.turn])
