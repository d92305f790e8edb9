"""Composes mates. An engine points out where there may be one, and `mates` proves it."""

import random
from collections import Counter
from collections.abc import Iterator

import chess
from chess.engine import Limit, SimpleEngine

from games.practice.puzzles import careless_games, mates
from games.practice.puzzles.composed import Composed
from games.practice.puzzles.material import lead, phase

COUNTS_BY_LENGTH = {1: 60, 2: 80, 3: 40}
BASE_RATINGS_BY_LENGTH = {1: 550, 2: 1000, 3: 1400}
MAX_LEAD = 6  # With more, nobody needs a mate to win.


def candidates(engine: SimpleEngine, rng: random.Random) -> Iterator[tuple[chess.Board, int]]:
    """Play a game, and yield each position with a single fastest mate, and that mate's length."""
    for board in careless_games.shortsighted(engine, rng):
        if lead(board) > MAX_LEAD:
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
    found = {
        "backRankMate": on_home_rank and not around & ~home & ~own,
        "doubleCheck": len(end.checkers()) > 1,
        phase(board): True,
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


def compose(engine: SimpleEngine, rng: random.Random) -> Iterator[Composed]:
    """Yield new puzzles until there are enough of every length."""
    missing, seen = Counter(COUNTS_BY_LENGTH), set()
    while +missing:
        # Take at most one puzzle from a game, so that no two look alike.
        for board, length in sorted(candidates(engine, rng), key=lambda candidate: -candidate[1]):
            if missing[length] and board.epd() not in seen:
                seen.add(board.epd())
                if line := mates.solution(board, length):
                    missing[length] -= 1
                    found = themes(board, line)
                    yield Composed(board, line, level(board, length, found), found)
                    break
