"""Results as they were written, before any name or date in them is understood."""

from typing import NamedTuple

from chessdada.files.problems import Place
from chessdada.words import Number, gettext_lazy

MAX_GAMES = 50_000
TOO_MANY = gettext_lazy(
    "A file holds at most %(max_games)s games. Split it.", max_games=Number(MAX_GAMES)
)


class Written(NamedTuple):
    """One game. It holds only what JSON can, so that a preview's page can carry typed ones."""

    place: Place
    date: str
    white: str
    black: str
    result: str
    event: str = ""
    round: str = ""
    movetext: str = ""  # PGN's, which has not been checked
    site: str = ""  # PGN's tag, which has the game's address if this site wrote it
    has_own_date: bool = True  # If not, `date` is from a title, or is empty.
    note: str = ""
    fault: str = ""
