"""Recorded games, played through real sockets. `--full` plays them all, and not a sample."""

import io
import random

import chess
import chess.pgn
import pytest

from tests.harness.data import DATA, needs_data

FILES = sorted((DATA / "games").glob("*.pgn"))
SAMPLE = 4


def records_in(file):
    with file.open(encoding="utf-8-sig") as stream:
        while (record := chess.pgn.read_game(stream)) is not None:
            assert not record.errors
            assert record.board() == chess.Board()
            yield list(record.mainline_moves())


def ending_on(board):
    """By python-chess's own tests, which share no code with our rules' repetition count."""
    if board.is_checkmate():
        return board.result(), "checkmate"
    draws = {
        "stalemate": board.is_stalemate(),
        "insufficient_material": board.is_insufficient_material(),
        "repetition": board.is_repetition(3),
        "fifty_moves": board.is_fifty_moves(),
    }
    return next((("1/2-1/2", reason) for reason, holds in draws.items() if holds), None)


@needs_data
@pytest.mark.parametrize("file", FILES or [None], ids=lambda file: file and file.name)
def test_a_recorded_game_reaches_the_same_position_and_its_pgn_reads_back(site, file, full):
    records = list(records_in(file))
    white, black = site.guest(), site.guest()
    for moves in records if full else random.Random(1851).sample(records, SAMPLE):
        match = site.match(white, black, increment=1)
        for move in moves:
            if ending_on(match.board):
                break
            match.play(match.board.san(move))
            for tab in (match.white, match.black):
                assert tab.take("game.moved")["uci"] == move.uci()
        ending = ending_on(match.board)
        if not ending:
            match.black.ask("game.resign", game=match.id)
            ending = ("1-0", "resignation") if match.board.ply() >= 2 else (None, "aborted")

        game = match.game
        assert (game["fen"], game["result"], game["reason"]) == (match.board.fen(), *ending)
        exported = chess.pgn.read_game(io.StringIO(site.call("GET", f"/games/{match.id}/pgn").text))
        assert not exported.errors
        assert list(exported.mainline_moves()) == match.board.move_stack
        assert exported.headers["Result"] == (ending[0] or "*")
        assert [node.clock() * 1000 for node in exported.mainline()] == game["clocks"]
        match.white.close()
        match.black.close()
