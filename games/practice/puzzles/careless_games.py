"""Has an engine play itself carelessly, which gives natural positions to make puzzles from.

Each function yields the same board after every move but the first few. Copy it to keep it.
"""

import random
from collections.abc import Iterator

import chess
from chess.engine import Limit, SimpleEngine

from games.practice.puzzles.material import lead

MAX_PLIES = 110
OPENING_PLIES = 8
TRADE_BONUS = 80  # Scores are in hundredths of a pawn.
LEADERS_SCORE = 50
DECIDED_SCORE = 900


def shortsighted(engine: SimpleEngine, rng: random.Random) -> Iterator[chess.Board]:
    """Play a game in which both sides try to win, but look only one move ahead."""
    board = chess.Board()
    while not board.is_game_over() and board.ply() < MAX_PLIES and abs(lead(board)) < 12:
        board.push(_draw(_scores(engine, board, depth=1, width=5), rng))
        if board.ply() >= OPENING_PLIES and not board.is_game_over():
            yield board


def steered(engine: SimpleEngine, rng: random.Random, leader: chess.Color) -> Iterator[chess.Board]:
    """Play a game in which both sides keep `leader` a little ahead, and open lines by trading."""
    board = chess.Board()
    while not board.is_game_over() and board.ply() < MAX_PLIES:
        scores = _scores(engine, board, depth=2, width=3)
        if abs(max(scores.values())) > DECIDED_SCORE:
            return
        aim = LEADERS_SCORE if board.turn == leader else -LEADERS_SCORE
        worths = {
            move: TRADE_BONUS * board.is_capture(move) - abs(score - aim)
            for move, score in scores.items()
        }
        board.push(_draw(worths, rng))
        if board.ply() >= OPENING_PLIES and not board.is_game_over():
            yield board


def _scores(
    engine: SimpleEngine, board: chess.Board, depth: int, width: int
) -> dict[chess.Move, int]:
    lines = engine.analyse(board, Limit(depth=depth), multipv=width)
    return {line["pv"][0]: line["score"].relative.score(mate_score=2000) for line in lines}


def _draw(worths: dict[chess.Move, int], rng: random.Random) -> chess.Move:
    """Pick a move by lot. Its chance halves for every 40 points by which it trails the best."""
    weights = [2 ** ((worth - max(worths.values())) / 40) for worth in worths.values()]
    return rng.choices(list(worths), weights)[0]
