"""Has Stockfish judge the moves of one game. This needs neither Django nor a database."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import chess
from chess.engine import INFO_SCORE, EngineError, Limit, SimpleEngine

# One thread, a fixed table and a fixed number of nodes always give one version the same figures.
NODES = 8000
OPTIONS = {"Threads": 1, "Hash": 4}
OPENING_PLIES = 16  # People know these by heart.
MAX_PLIES = 160
MATE = 10_000
# In so short a search, newer versions' scores swing more from move to move. These factors give the
# same real games the same figures under each version that has been measured.
SCALES, SCALE_OF_OTHERS = {"Stockfish 15": 1, "Stockfish 17": 0.75}, 0.88
# What is raised if the engine is no program, does not answer, or dies.
FAILURES = (EngineError, OSError)


class Judged(NamedTuple):
    """One move. Its scores are in hundredths of a pawn, for the side that made it."""

    ply: int  # The game's first move is 1.
    played: str
    best: str
    before: int
    after: int
    is_obvious: bool  # It was the only legal move, or the best move was to recapture.


class Question(NamedTuple):
    fen: str  # empty for the usual start
    moves: Sequence[str]


class Analysis(NamedTuple):
    engine: str  # its name and version
    moves: list[Judged]


def start_engine(path: str) -> SimpleEngine:
    engine = SimpleEngine.popen_uci(path, timeout=60)  # At low priority it may start slowly.
    engine.configure(OPTIONS)
    return engine


def analyse_with(path: str, question: Question) -> Analysis:
    """Analyse with an engine that runs for as long as this process, which is a child, does."""
    return analyse(_running_engine(path), question)


_running_engine = cache(start_engine)


def analyse(engine: SimpleEngine, question: Question) -> Analysis:
    """Judge each move after the opening.

    It works from the last move to the first, so that the engine already knows what followed each
    position. That lets a short search recognise the moves of a much longer one.
    """
    board, game, judged = chess.Board(question.fen or chess.STARTING_FEN), object(), []
    for uci in question.moves[:MAX_PLIES]:
        board.push_uci(uci)
    _, reply_score = _search(engine, board, game)
    while (ply := len(board.move_stack)) > OPENING_PLIES:
        played = board.pop()
        best, score = _search(engine, board, game)
        is_obvious = board.legal_moves.count() == 1 or _is_recapture(board, best)
        judged.append(Judged(ply, played.uci(), best.uci(), score, -reply_score, is_obvious))
        reply_score = score
    return Analysis(engine.id["name"], judged[::-1])


def _search(engine: SimpleEngine, board: chess.Board, game: object) -> tuple[chess.Move, int]:
    """Return the best move, and the score of the side to move. A new `game` clears the table."""
    if not any(board.legal_moves):
        return chess.Move.null(), -MATE if board.is_check() else 0
    found = engine.play(board, Limit(nodes=NODES), game=game, info=INFO_SCORE)
    assert found.move is not None
    scale = SCALES.get(engine.id["name"].partition(".")[0], SCALE_OF_OTHERS)
    return found.move, round(scale * found.info["score"].relative.score(mate_score=MATE))


def _is_recapture(board: chess.Board, move: chess.Move) -> bool:
    last = board.pop()
    was_a_capture = board.is_capture(last)
    board.push(last)
    return was_a_capture and move.to_square == last.to_square
