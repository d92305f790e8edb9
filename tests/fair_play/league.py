"""Reads games from PGN files, and has them analysed once for each version of the engine."""

import hashlib
import shutil
import tempfile
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import chess.pgn
import msgspec

from chessdada.fair_play import analysis

STOCKFISH = shutil.which("stockfish") or shutil.which("stockfish", path="/usr/games")
KEPT = Path(tempfile.gettempdir()) / "chessdada-analyses"


class Played(NamedTuple):
    tags: dict
    moves: list
    is_mate: bool


def games_in(file, count=None):
    with file.open(encoding="utf-8-sig") as text:
        return [
            Played(
                dict(game.headers),
                [move.uci() for move in game.mainline_moves()],
                game.end().board().is_checkmate(),
            )
            for game in islice(iter(lambda: chess.pgn.read_game(text), None), count)
        ]


def judged(engine, game):
    key = f"{engine.id['name']} {analysis.NODES} {analysis.SCALES} {game.moves}"
    file = KEPT / hashlib.sha256(key.encode()).hexdigest()
    if not file.exists():
        KEPT.mkdir(exist_ok=True)
        found = analysis.analyse(engine, analysis.Question("", game.moves))
        file.write_bytes(msgspec.json.encode(found.moves))
    return msgspec.json.decode(file.read_bytes(), type=list[analysis.Judged])


def sides(engine, games):
    """Yields each player's name, their rating and their judged moves, for every game."""
    for game in games:
        moves = judged(engine, game)
        for side, parity in (("White", 1), ("Black", 0)):
            theirs = [move for move in moves if move.ply % 2 == parity]
            yield game.tags[side], int(game.tags.get(f"{side}Elo") or 0), theirs
