"""Searches every line of play until White can no longer mate, up to a limit on positions."""

import chess

from games.unwinnable import blockade

MAX_POSITIONS = 600
# A position is free if it has more than MAX_FORCED_MOVES moves, is not closed, and has no side shut
# in. Free play has too many lines to finish, so the search gives up after a few of these.
MAX_FREE_POSITIONS = 12
MAX_FORCED_MOVES = 2


def no_line_mates(start: chess.Board) -> bool:
    """Say whether every position that can follow was seen or ruled out, with no mate by White.

    A line stops where the game is over, where White lacks the material, at a blockade, or at a
    position already seen, whose own lines are followed once. The limits and the order of moves
    decide only when to give up, which is never a proof.

    Mate is looked for before material is counted, since the count assumes that a check came from
    a move. That is so of every position but the first, where two like bishops may both give one.
    """
    seen = set()
    free, closed = 0, _is_closed(start)
    waiting: list[tuple[chess.Board, chess.Move | None]] = [(start, None)]
    while waiting:
        board, move = waiting.pop()
        changed = move is None or _may_change_reach(board, move)
        if move:
            board = board.copy(stack=False)
            board.push(move)
        if (key := _key(board)) in seen:
            continue
        seen.add(key)
        if len(seen) > MAX_POSITIONS:
            return False
        moves = list(board.generate_legal_moves())
        if not moves and board.turn == chess.BLACK and board.is_check():
            return False
        if not moves or board.has_insufficient_material(chess.WHITE):
            continue
        if changed and board.pawns and blockade.rules_out_mate(board):
            continue
        shut_in = any(_is_shut_in(board, color) for color in chess.COLORS)
        confined = shut_in or (closed and _is_closed(board))
        free += len(moves) > MAX_FORCED_MOVES and not confined
        if free > MAX_FREE_POSITIONS:
            return False
        moves.sort(key=lambda move: _priority(board, move))
        waiting.extend((board, move) for move in moves)
    return True


def _may_change_reach(board: chess.Board, move: chess.Move) -> bool:
    """Say whether a move may create a blockade. Any other can be undone, so needs no new test."""
    return board.is_zeroing(move) or board.is_check() or board.ep_square is not None


def _is_closed(board: chess.Board) -> bool:
    """Say whether a blockade may arise: there are only kings, bishops and opposed pawns."""
    white, black = (board.pawns & board.occupied_co[color] for color in chess.COLORS)
    if not white & black >> 8 or board.queens | board.rooks | board.knights:
        return False
    for shift in (8, 16, 32):  # Spread each side's pawns over all the squares ahead of them.
        white |= white << shift
        black |= black >> shift
    return not board.pawns & ~(white & black)


def _is_shut_in(board: chess.Board, color: chess.Color) -> bool:
    """Say whether a side can move only pawns, so that stalemate may soon end every line."""
    own = board.occupied_co[color]
    if own & ~board.pawns & ~board.kings:
        return False
    flights = chess.BB_KING_ATTACKS[chess.msb(own & board.kings)] & ~own
    return all(board.is_attacked_by(not color, each) for each in chess.scan_forward(flights))


def _priority(board: chess.Board, move: chess.Move) -> int:
    """Rank moves that open the position highest, since they lead soonest to giving up."""
    pawn = bool(board.pawns & chess.BB_SQUARES[move.from_square])
    victim = chess.BB_SQUARES[move.to_square]
    if board.pawns & victim or (pawn and board.occupied & victim):
        return 2
    return pawn


def _key(board: chess.Board) -> tuple[int | None, ...]:
    """Return a value that identifies a position, ignoring its move counters."""
    return (
        board.pawns,
        board.knights,
        board.bishops,
        board.rooks,
        board.queens,
        board.kings,
        board.occupied_co[chess.WHITE],
        board.turn,
        board.castling_rights,
        board.ep_square,
    )
