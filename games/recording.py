"""Stores a game that was played away from the site. It has a result, but no clock and no log."""

from dataclasses import dataclass
from datetime import date, datetime

from chessdada.players.models import Player
from games import queries, schemas
from games.models import Game, GameKind, new_game_id
from games.movetext import Moves
from games.rules.events import Ended
from games.rules.terms import Reason, Result
from games.signals import game_finished

MAX_EVENT, MAX_ROUND = 100, 20
NO_MOVES = Moves()


@dataclass(frozen=True)
class PlayedGame:
    """A game on a real board, between the players who have these ids."""

    white: int
    black: int
    result: Result
    played_on: date
    event: str = ""
    round: str = ""
    moves: Moves = NO_MOVES
    again: bool = False  # It is another game, even if one like it has been recorded.
    line: int = 0  # where it was written
    group: int | None = None  # who may see it
    # Erased accounts that had a player's name. The game may have been recorded under one of them.
    erased_whites: frozenset[int] = frozenset()
    erased_blacks: frozenset[int] = frozenset()


def unsaved(played: PlayedGame, players: dict[int, Player], by: int | None, at: datetime) -> Game:
    """Return a game's row, with its players' ratings as they now stand, but with no id yet.

    Drawing thousands of ids in a row would stop every other thread. Each draw gives up the
    interpreter's lock for too short a time for another to take it, yet restarts their wait.
    """
    white, black = players[played.white], players[played.black]
    final = schemas.Progress(
        seq=0,
        moves=list(played.moves.uci),
        clocks=[],
        fen=played.moves.fen,
        clock=None,
        draw_offer=None,
        away=schemas.Away(None, None),
        status="ended",
        result=played.result,
        reason=Reason.RECORDED,
        aborted_by=None,
        takeback=None,
        move_by=None,
    )
    return Game(
        kind=GameKind.RECORDED.value,
        rated=True,
        initial=0,
        increment=0,
        white=white,
        black=black,
        white_rating=white.rating,
        black_rating=black.rating,
        white_games=white.games,
        black_games=black.games,
        started_at=at,
        ended_at=at,
        result=played.result,
        reason=Reason.RECORDED.value,
        final=schemas.to_store(final, played.moves.san),
        opening=played.moves.opening,
        played_on=played.played_on,
        group_id=played.group,
        event=played.event,
        round=played.round,
        recorded_by_id=by,
    )


def store(game: Game) -> None:
    """Store an `unsaved` game and send `game_finished`. The caller has locked its players."""
    game.id = new_game_id()
    queries.add_game(game)
    ending = Ended(0, game.final["result"] if game.final else None, Reason.RECORDED)
    players = {game.white_id: game.white, game.black_id: game.black}
    game_finished.send(Game, game=game, ending=ending, players=players)
