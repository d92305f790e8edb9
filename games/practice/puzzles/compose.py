"""Composes puzzles like the ones that a new site starts with.

Run it as `python -m games.practice.puzzles.compose ENGINE FILE`. A UCI engine plays itself
carelessly and points out where a mate may have been allowed. `mates` then proves it.
"""

import argparse
import csv
import random
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import chess
from chess.engine import Limit, SimpleEngine

from games.practice.puzzles import mates

COUNTS_BY_LENGTH = {1: 60, 2: 80, 3: 40}
BASE_RATINGS_BY_LENGTH = {1: 550, 2: 1000, 3: 1400}
PIECE_VALUES = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9}
MAX_LEAD = 6  # With more, nobody needs a mate to win.
MAX_PLIES = 110


def material(board: chess.Board, color: chess.Color) -> int:
    return sum(value * len(board.pieces(piece, color)) for piece, value in PIECE_VALUES.items())


def lead(board: chess.Board) -> int:
    """Return the material lead of the side to move, in pawns."""
    return material(board, board.turn) - material(board, not board.turn)


def candidates(engine: SimpleEngine, rng: random.Random) -> Iterator[tuple[chess.Board, int]]:
    """Play a game, and yield each position with a single fastest mate, and that mate's length."""
    board = chess.Board()
    while not board.is_game_over() and board.ply() < MAX_PLIES and abs(lead(board)) < 12:
        lines = engine.analyse(board, Limit(depth=1), multipv=5)
        scores = [line["score"].relative.score(mate_score=2000) for line in lines]
        weights = [2 ** ((score - max(scores)) / 40) for score in scores]
        board.push(rng.choices(lines, weights)[0]["pv"][0])
        if board.ply() < 8 or board.is_game_over() or lead(board) > MAX_LEAD:
            continue
        length = engine.analyse(board, Limit(depth=5))["score"].relative.mate() or 0
        if length in COUNTS_BY_LENGTH and board.legal_moves.count() > 8:
            second = engine.analyse(board, Limit(depth=8), multipv=2)[1]["score"].relative.mate()
            if not 0 < (second or 0) <= length:
                yield board.copy(), length


def themes(board: chess.Board, line: list[chess.Move]) -> list[str]:
    """Return Lichess's names for the themes of a mating line."""
    end = board.copy()
    for move in line:
        end.push(move)
    king = end.pieces(chess.KING, end.turn).pop()
    home = chess.BB_RANK_1 if end.turn else chess.BB_RANK_8
    around, own = chess.BB_KING_ATTACKS[king], end.occupied_co[end.turn]
    on_home_rank = home & end.kings & own and home & end.checkers_mask() & ~end.knights
    left = material(board, chess.WHITE) + material(board, chess.BLACK)
    found = {
        "backRankMate": on_home_rank and not around & ~home & ~own,
        "doubleCheck": len(end.checkers()) > 1,
        "endgame" if left <= 36 else "opening" if board.ply() < 24 else "middlegame": True,
        "mate": True,
        f"mateIn{(len(line) + 1) // 2}": True,
        "promotion": any(move.promotion for move in line[::2]),
        "quietMove": not board.gives_check(line[0]) and not board.is_capture(line[0]),
        "sacrifice": lead(board) + lead(end) >= 2,
        "smotheredMate": not around & ~own,
    }
    return sorted(theme for theme, fits in found.items() if fits)


def level(board: chess.Board, length: int, found: list[str]) -> int:
    """Estimate a puzzle's rating from its length, its key move and the number of wrong tries."""
    checks = sum(map(board.gives_check, board.legal_moves))
    hard = 250 * ("quietMove" in found) + 200 * ("sacrifice" in found)
    return BASE_RATINGS_BY_LENGTH[length] + hard + 35 * checks + 4 * board.legal_moves.count() - 150


def compose(engine: SimpleEngine, rng: random.Random) -> Iterator[list[object]]:
    """Yield a CSV row for each new puzzle, until there are enough of every length."""
    missing, seen = Counter(COUNTS_BY_LENGTH), set()
    while +missing:
        # Take at most one puzzle from a game, so that no two look alike.
        for board, length in sorted(candidates(engine, rng), key=lambda candidate: -candidate[1]):
            if missing[length] and board.epd() not in seen:
                seen.add(board.epd())
                if line := mates.solution(board, length):
                    missing[length] -= 1
                    found = themes(board, line)
                    rating = level(board, length, found)
                    moves = " ".join(move.uci() for move in (board.pop(), *line))
                    yield [board.fen(), moves, rating, " ".join(found)]
                    break


def main() -> None:
    parser = argparse.ArgumentParser(description="Writes a file for `import_puzzles`.")
    parser.add_argument("engine", help="a UCI engine's command, such as stockfish")
    parser.add_argument("file", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with (
        SimpleEngine.popen_uci(options.engine) as engine,
        options.file.open("w", 1, newline="") as file,
    ):
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["FEN", "Moves", "Rating", "Themes"])
        writer.writerows(compose(engine, random.Random(options.seed)))


if __name__ == "__main__":
    main()
