"""Makes up mistakes for the side to move, which may allow a tactic.

Each function yields new boards whose last move is the mistake. That move is never a capture, so no
puzzle is a mere recapture. Few moves of a real game allow a fork or a pin, so for those the pieces
that take part are first given a free move, and a pawn of each side may be taken away.
"""

import random
from collections.abc import Iterator

import chess
from chess import Board, Move, Piece, Square, SquareSet

from games.practice.puzzles.tactics import targets, value_at

QUIET_MOVES_TRIED = 1
FORK_SQUARES_TRIED = 2


def at_random(board: Board, rng: random.Random) -> Iterator[Board]:
    """Play a few quiet moves, which often leave a piece hanging."""
    quiet = [move for move in board.legal_moves if not board.is_capture(move)]
    for move in rng.sample(quiet, min(QUIET_MOVES_TRIED, len(quiet))):
        yield _after(board, move)


def into_forks(board: Board, rng: random.Random) -> Iterator[Board]:
    """Move pieces to where a move that threatens something else would attack them too."""
    for attacker, after in _enemy_moves(board):
        if len(targets(after, attacker)) == 1:
            squares = list(after.attacks(attacker) & ~board.occupied)
            tried = rng.sample(squares, min(FORK_SQUARES_TRIED, len(squares)))
            yield from _arrivals(board, board.occupied_co[board.turn], tried, rng)


def into_pins(board: Board, rng: random.Random) -> Iterator[Board]:
    """Open each line to the king in turn by taking pawns away, and move pieces into pins."""
    own, enemy = (board.pawns & board.occupied_co[color] for color in (board.turn, not board.turn))
    for king in SquareSet(board.kings & board.occupied_co[board.turn]):
        for shield in SquareSet(chess.BB_KING_ATTACKS[king] & own) if enemy else ():
            opened = board.copy(stack=False)
            opened.remove_piece_at(shield)
            opened.remove_piece_at(rng.choice(list(SquareSet(enemy))))
            yield from _onto_open_lines(opened, rng)
    yield from _onto_open_lines(board, rng)


def _onto_open_lines(board: Board, rng: random.Random) -> Iterator[Board]:
    """Move pieces in front of their king or queen, on a line that the enemy has or can take."""
    own, enemy = board.occupied_co[board.turn], not board.turn
    for home in SquareSet((board.bishops | board.rooks) & ~own):
        pinner = Piece(chess.ROOK if home in SquareSet(board.rooks) else chess.BISHOP, enemy)
        without = board.copy(stack=False)
        without.remove_piece_at(home)
        greater = own & (
            board.queens if pinner.piece_type == chess.ROOK else board.queens | board.rooks
        )
        for behind in SquareSet((board.kings | board.queens) & own):
            for post in _reach(without, pinner, behind):
                line = SquareSet.between(post, behind)
                if not line or without.attackers(board.turn, post) - SquareSet([behind]):
                    continue
                if not (way := _way_to(without, pinner, home, post, rng)):
                    continue
                # A greater piece is lost to the pin itself, as long as the pinner is defended.
                if without.is_attacked_by(enemy, post):
                    ready = _with(without, pinner, way.from_square)
                    yield from _arrivals(ready, greater, list(line), rng)
                # Any piece is lost if it is pinned where a pawn can attack it.
                if exposed := [each for each in line if _pawn_can_attack(without, each)]:
                    yield from _arrivals(_with(without, pinner, post), own, exposed, rng)


def _pawn_can_attack(board: Board, square: Square) -> bool:
    """Say whether an enemy pawn could step forward to attack a square."""
    posts = chess.BB_PAWN_ATTACKS[board.turn][square] & ~board.occupied
    return any(_after(board, Move.null()).generate_pseudo_legal_moves(board.pawns, posts))


def _with(board: Board, piece: Piece, square: Square) -> Board:
    placed = board.copy(stack=False)
    placed.set_piece_at(square, piece)
    return placed


def _reach(board: Board, piece: Piece, square: Square) -> SquareSet:
    """Return the empty squares that a piece would attack from a square."""
    return _with(board, piece, square).attacks(square) & ~board.occupied


def _after(board: Board, move: Move) -> Board:
    after = board.copy(stack=False)
    after.push(move)
    return after


def _enemy_moves(board: Board) -> Iterator[tuple[Square, Board]]:
    """Yield the square and the result of each quiet enemy move to a square that is not attacked."""
    passed = _after(board, Move.null())
    for move in passed.generate_legal_moves(~board.kings, ~board.occupied & chess.BB_ALL):
        if not board.is_attacked_by(board.turn, move.to_square):
            yield move.to_square, _after(passed, move)


def _arrivals(
    board: Board, movers: chess.Bitboard, squares: list[Square], rng: random.Random
) -> Iterator[Board]:
    """Move each of `movers`, except the king and the pawns, to each of `squares`."""
    for home in SquareSet(movers & ~board.pawns & ~board.kings):
        without = board.copy(stack=False)
        piece = without.remove_piece_at(home)
        for square in squares:
            if piece and (move := _way_to(without, piece, home, square, rng)):
                before = _with(without, piece, move.from_square)
                before.castling_rights, before.ep_square = before.clean_castling_rights(), None
                if before.is_valid() and before.is_legal(move):
                    after = _after(before, move)
                    if not _is_simply_lost(after, square):
                        yield after


def _is_simply_lost(board: Board, square: Square) -> bool:
    """Say whether the piece that has just moved can be taken at a profit right away."""
    attackers = board.attackers(board.turn, square)
    if attackers and not board.is_attacked_by(not board.turn, square):
        return True
    return any(value_at(board, each) < value_at(board, square) for each in attackers)


def _way_to(
    without: Board, piece: Piece, home: Square, goal: Square, rng: random.Random
) -> Move | None:
    """Return the last of at most two moves that take a lifted piece from `home` to `goal`."""
    if goal in (first := _reach(without, piece, home)):
        return Move(home, goal)
    stops = first & _reach(without, piece, goal)
    ways = [way for way in stops if not without.is_attacked_by(not piece.color, way)]
    return Move(rng.choice(ways), goal) if ways and goal != home else None
