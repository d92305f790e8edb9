"""Results as they were written, before any name or date in them is understood."""

from dataclasses import dataclass
from typing import NamedTuple

from chessdada.refusal import Code, Refusal

MAX_GAMES = 50_000


class Written(NamedTuple):
    """One game. It holds only what JSON can, so that a preview's page can carry it."""

    line: int
    date: str
    white: str
    black: str
    result: str
    event: str = ""
    round: str = ""
    moves: str = ""  # in UCI, with spaces
    fen: str = ""  # after those moves


@dataclass(frozen=True)
class Sheet:
    games: list[Written]
    read_as: str
    notes: list[str]  # on whatever in the file was not read


def check_count(games: int) -> None:
    if games > MAX_GAMES:
        message = f"A file holds at most {MAX_GAMES:,} games, not {games:,}. Split it."
        raise Refusal(Code.TOO_LARGE, message)
