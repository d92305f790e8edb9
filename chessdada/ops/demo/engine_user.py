"""Stages a member who is using an engine, and whom no admin has dealt with yet.

Stockfish played and analysed the games in `engine_games.jsonl`, so the demo itself needs no engine.
`python -m tests.fair_play.planting --demo` writes that file.
"""

from pathlib import Path

import msgspec

from chessdada.fair_play import reviews
from chessdada.fair_play.analysis import Analysis
from chessdada.ops.demo.club import Club
from games.models import Game
from games.rules import commands
from games.rules.terms import Color

NAME = "OracleOtter"
GAMES = Path(__file__).with_name("engine_games.jsonl")


def stage(club: Club) -> None:
    club.new_player(NAME)
    played = msgspec.json.Decoder(tuple[Color, list[str], Analysis]).decode_lines(
        GAMES.read_bytes()
    )
    for (color, moves, analysis), opponent in zip(played, club.regulars, strict=False):
        names = (NAME, opponent.name) if color is Color.WHITE else (opponent.name, NAME)
        table = club.table(*names)
        table.play(moves, steady=color)
        if not table.state.ending:
            table.do(commands.Resign(color.other))
        reviews.store(Game.objects.get(id=table.id), analysis)
