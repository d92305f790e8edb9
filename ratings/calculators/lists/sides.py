"""Finds the player's colour in a list that has a column for White and one for Black."""

from dataclasses import dataclass

from chessdada.files.sheets import Row, quoted, shortened
from chessdada.refusal import BadMessage
from chessdada.words import gettext, joined
from ratings.calculators.lists import headers, unrated
from ratings.calculators.terms import Color


@dataclass(frozen=True)
class Sides:
    """Holds the columns of both sides' names, and the name that is the player's."""

    columns: dict[Color, int]
    players: list[str]  # who is in every game
    player: str | None

    @classmethod
    def of(cls, header: headers.Header, rows: list[Row], player: str | None) -> "Sides | None":
        """Find the columns, if there are any. The player is the only one in every game."""
        whites, blacks = header.places(headers.WHITE), header.places(headers.BLACK)
        if not whites or not blacks:
            return None
        pairs = [(row.cell(whites[0]), row.cell(blacks[0])) for row in rows]
        pairs = [pair for pair in pairs if any(pair) and not any(map(unrated.is_mark, pair))]
        players = [
            shortened(name)
            for name in (pairs[0] if pairs else ())
            if name and all(_key(name) in map(_key, pair) for pair in pairs)
        ]
        only = players[0] if len(players) == 1 else None
        return cls({"white": whites[0], "black": blacks[0]}, players, player or only)

    def color_in(self, row: Row) -> Color:
        """Return the player's colour in a row, and refuse a row that does not show it."""
        if self.player is None:
            advice = (
                gettext("Choose your name.")
                if self.players
                else gettext("Write your name the same way in every game.")
            )
            raise BadMessage(
                joined([gettext("It is not clear whether you had White or Black."), advice])
            )
        for color, column in self.columns.items():
            if _key(row.cell(column)) == _key(self.player):
                return color
        raise BadMessage(
            gettext("%(player)s is neither White nor Black.", player=quoted(self.player))
        )


def _key(name: str) -> str:
    return shortened(name).casefold()
