"""Composes forks, pins and hanging pieces.

It plays careless games in which one side is a little ahead, and has `mistakes` go wrong for that
side. The engine then looks for a reply that alone wins, and `tactics` names its theme.
"""

import random
from collections import Counter
from collections.abc import Iterator

import chess
from chess.engine import Cp, Limit, SimpleEngine

from games.practice.puzzles import careless_games, mistakes
from games.practice.puzzles.composed import Composed
from games.practice.puzzles.material import lead, phase
from games.practice.puzzles.tactics import FORK, HANGING_PIECE, PIN, theme_of

COUNT_OF_EACH = 40
MISTAKES = {PIN: mistakes.into_pins, FORK: mistakes.into_forks, HANGING_PIECE: mistakes.at_random}
BASE_RATINGS = {PIN: 650, FORK: 400, HANGING_PIECE: 300}
RATING_OF_SECOND_MOVE = 300
MAX_LEAD = 3
MIN_GAIN = 2  # This is a rook for a bishop or a knight.
# At each of the solver's turns, the best move must win and the second best must not.
WINNING, NOT_WINNING = Cp(250), Cp(100)
MIN_GAP = 280  # In a quick search, the best move must beat the next by this much.
MAX_PAWNS_REMOVED = 3
QUICK_DEPTH = 5
CHECK_DEPTHS = (8, 13)  # The first spares most of the deep searches.


def only_win(engine: SimpleEngine, board: chess.Board, depth: int) -> chess.Move | None:
    """Return the best move if no other wins, and if it wins without a mate."""
    best, *others = engine.analyse(board, Limit(depth=depth), multipv=2)
    score = best["score"].relative
    is_alone = others and others[0]["score"].relative <= NOT_WINNING
    return best["pv"][0] if is_alone and score >= WINNING and not score.is_mate() else None


def solution(engine: SimpleEngine, board: chess.Board, theme: str, depth: int) -> list[chess.Move]:
    """Return the only way to win material, if the best defence loses it to `theme`, or else [].

    A pinned piece cannot run away, so there is often no hurry to take it. The solution then ends
    with the pin, since the solver is asked only for moves that have no alternative.
    """
    if not (key := only_win(engine, board, depth)):
        return []
    after = board.copy(stack=False)
    after.push(key)
    after.push(engine.analyse(after, Limit(depth=depth))["pv"][0])
    if lead(after) - lead(board) >= MIN_GAIN:
        return [key] if theme_of(board, [key]) == theme else []
    start = after.move_stack
    captures = [move for move in after.legal_moves if theme_of(board, [*start, move]) == theme]
    if not captures:
        return []
    best = engine.analyse(after, Limit(depth=depth), root_moves=captures)
    line, score = [*start, best["pv"][0]], best["score"].relative
    if score < WINNING or score.is_mate():
        return []
    is_alone = only_win(engine, after, depth) == line[-1]
    after.push(line[-1])
    if not after.is_game_over():
        after.push(engine.analyse(after, Limit(depth=depth))["pv"][0])
    if after.turn != board.turn or lead(after) - lead(board) < MIN_GAIN:
        return []
    return line if is_alone else [key] if theme == PIN else []


def level(board: chess.Board, line: list[chess.Move], base: int) -> int:
    """Estimate a rating from the length, how well the first move is hidden, and the wrong tries."""
    key = line[0]
    is_forcing = [board.gives_check(move) or board.is_capture(move) for move in board.legal_moves]
    ranks_gained = chess.square_rank(key.to_square) - chess.square_rank(key.from_square)
    is_backward = ranks_gained < 0 if board.turn == chess.WHITE else ranks_gained > 0
    is_quiet = not board.gives_check(key) and not board.is_capture(key)
    # A beginner looks first at the piece that has just moved.
    is_elsewhere = all(move.to_square != board.peek().to_square for move in line[::2])
    distance = chess.square_distance(key.from_square, key.to_square)
    hidden = 150 * is_quiet + 100 * is_backward + 100 * is_elsewhere + 20 * distance
    length = RATING_OF_SECOND_MOVE * (len(line) // 2)
    return base + length + hidden + 25 * sum(is_forcing) + 2 * len(is_forcing)


def balanced(engine: SimpleEngine, board: chess.Board, rng: random.Random) -> chess.Board | None:
    """Take pawns off until the best move wins and the next does not, or give up and return None."""
    for _ in range(MAX_PAWNS_REMOVED + 1):
        lines = engine.analyse(board, Limit(depth=QUICK_DEPTH), multipv=2)
        best, second = (lines[at]["score"].relative.score(mate_score=9999) for at in (0, -1))
        if best - second < MIN_GAP:
            return None
        if Cp(best) >= WINNING and second <= 0:
            return board
        key, mistake, board = lines[0]["pv"][0], board.peek(), board.root()
        owner = board.turn if second <= 0 else not board.turn
        near = chess.BB_KING_ATTACKS[key.to_square] | chess.BB_SQUARES[key.from_square]
        if not (pawns := list(board.pieces(chess.PAWN, owner) - near)):
            return None
        board.remove_piece_at(rng.choice(pawns))
        if not (board.is_valid() and board.is_legal(mistake)):
            return None
        board.push(mistake)
        if board.is_game_over():
            return None
    return None


def puzzle_at(
    engine: SimpleEngine, mistake: chess.Board, theme: str, rng: random.Random
) -> Composed | None:
    """Return a puzzle with this theme that punishes the last move on a board, if there is one."""
    if mistake.is_check() or mistake.is_stalemate():
        return None
    if not (board := balanced(engine, mistake, rng)):
        return None
    line: list[chess.Move] = []
    for depth in CHECK_DEPTHS:
        if not (line := solution(engine, board, theme, depth)):
            return None
    rating = level(board, line, BASE_RATINGS[theme])
    return Composed(board, line, rating, sorted([theme, phase(board)]))


def compose(engine: SimpleEngine, rng: random.Random) -> Iterator[Composed]:
    """Yield new puzzles until there are enough of every theme."""
    missing = Counter(dict.fromkeys(MISTAKES, COUNT_OF_EACH))
    while +missing:
        leader = rng.choice(chess.COLORS)
        game = careless_games.steered(engine, rng, leader)
        boards = [board.copy(stack=False) for board in game if abs(lead(board)) <= MAX_LEAD]
        boards = [board for board in boards if board.turn == leader and not board.is_check()]
        rng.shuffle(boards)
        tried = (
            (theme, puzzle_at(engine, mistake, theme, rng))
            for theme in +missing
            for board in boards
            for mistake in MISTAKES[theme](board, rng)
        )
        # Take at most one puzzle from a game, so that no two look alike. The rarest theme is first.
        for theme, puzzle in tried:
            if puzzle:
                missing[theme] -= 1
                yield puzzle
                break
