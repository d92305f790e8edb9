"""Describes a reviewed game's moves for the admin: their notation, their times and their links."""

from dataclasses import dataclass
from urllib.parse import urlencode

import chess
from django.urls import reverse

from chessdada.fair_play import measures, reviews
from chessdada.fair_play.analysis import Judged
from chessdada.fair_play.models import Review
from games.models import Game, GameKind


@dataclass(frozen=True)
class Row:
    number: str  # such as `12…`
    played: str
    best: str
    pawns: float  # how the player stood before the move
    lost: float
    points: int | None  # None if the move does not count
    seconds: float | None
    link: str  # to the analysis board, at the position before the move


def seconds_taken(game: Game, move: Judged) -> float | None:
    """Return how long a move took. Only a live game has clocks that tell."""
    if game.kind != GameKind.LIVE or game.final is None:
        return None
    earlier, left = game.final["clocks"][move.ply - 3], game.final["clocks"][move.ply - 1]
    return float(max(0, (earlier - left) / 1000 + game.increment))  # Time may have been given.


def rows(review: Review) -> list[Row]:
    fen, played = reviews.question(review.game)
    board, found = chess.Board(fen or chess.STARTING_FEN), []
    for move in review.judged:
        for uci in played[len(board.move_stack) : move.ply - 1]:
            board.push_uci(uci)
        position = f'[FEN "{board.fen()}"]\n\n*'
        row = Row(
            number=f"{board.fullmove_number}{'.' if board.turn else '…'}",
            played=board.san(chess.Move.from_uci(move.played)),
            best=board.san(chess.Move.from_uci(move.best)),
            pawns=move.before / 100,
            lost=measures.loss(move),
            points=measures.points(move) if measures.counts(move) else None,
            seconds=seconds_taken(review.game, move),
            link=f"{reverse('analysis')}#"
            + urlencode({"pgn": position, "color": chess.COLOR_NAMES[board.turn]}),
        )
        found.append(row)
    return found
