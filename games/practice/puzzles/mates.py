"""Proves forced mates by trying every move, without relying on an engine."""

from collections.abc import Iterator

import chess


def mating_moves(board: chess.Board, within: int) -> Iterator[chess.Move]:
    """Yield the moves that force mate in at most `within` moves. Checks come first."""
    quiet = []
    for move in list(board.legal_moves):
        board.push(move)
        check = board.is_check()
        mates = check and is_lost(board, within - 1)
        board.pop()
        if mates:
            yield move
        elif not check and within > 1:
            quiet.append(move)
    for move in quiet:
        board.push(move)
        mates = is_lost(board, within - 1)
        board.pop()
        if mates:
            yield move


def can_mate(board: chess.Board, within: int) -> bool:
    """Say whether the side to move can force mate in at most `within` moves."""
    return within > 0 and any(mating_moves(board, within))


def is_lost(board: chess.Board, within: int) -> bool:
    """Say whether the side to move is mated, or will be within `within` more enemy moves."""
    if not any(board.legal_moves):
        return board.is_check()
    if within == 0:
        return False
    # Captures and checks are the likeliest to refute, and one refutation is enough.
    for move in sorted(
        board.legal_moves, key=lambda it: -board.is_capture(it) - 2 * board.gives_check(it)
    ):
        board.push(move)
        holds = not can_mate(board, within - 1) and not can_mate(board, within)
        board.pop()
        if holds:
            return False
    return True


def solution(board: chess.Board, length: int) -> list[chess.Move] | None:
    """Return a line that mates in exactly `length` moves against the longest defence, or None.

    Each of the attacker's moves, except the last, must be the only one that mates in time.
    """
    if can_mate(board, length - 1):
        return None
    moves = list(mating_moves(board, length))
    if length == 1 or len(moves) != 1:
        return moves[:1] if length == 1 and moves else None
    after = board.copy(stack=False)
    after.push(moves[0])
    for defence in sorted(after.legal_moves, key=after.is_capture, reverse=True):
        after.push(defence)
        rest = solution(after, length - 1)
        after.pop()
        if rest:
            return [moves[0], defence, *rest]
    return None
