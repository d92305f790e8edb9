"""Finds a list's header, and knows what its columns may be called."""

from contextlib import suppress
from dataclasses import dataclass

from chessdada.files import sheets
from chessdada.files.sheets import heading
from chessdada.refusal import Refusal
from ratings.calculators.lists import loose, titles

_RATING = ("rating", "ratings", "elo", "elorating", "fiderating", "rtg", "rtgi", "uscf", "grade")
OPPONENT = ("opponent", "opponents", "opp", "their")
# In each pair, the first set of headings is preferred. For example, beside "Result", a "Points"
# column is often the opponent's.
RATINGS = ({who + what for who in OPPONENT for what in _RATING}, {*_RATING, *OPPONENT})
SCORES = ({"score", "scores", "myscore", "result", "results", "res", "outcome"}, {"points", "pts"})
# These may also head an id, so they are tried only when no other column holds ratings.
FEDERATIONS = {"fide", "ecf", "dwz", "cfc", "uschess"}
COLORS = {"color", "colour", "mycolor", "mycolour", "side"}
COUNTS = {"round", "rd", "rnd", "r", "game", "no", "nr", "board", "bo"}
WHITE, BLACK = ({side, f"{side}player", f"{side}name"} for side in ("white", "black"))


@dataclass(frozen=True)
class Header:
    """A list's header row, with its line number and the separator between its cells."""

    line: int
    separator: str
    cells: tuple[str, ...]

    def places(self, *choices: set[str]) -> list[int]:
        """Return the indexes of the columns that match the first of `choices` to match any."""
        headings = [heading(cell) for cell in self.cells]
        found = ([n for n, each in enumerate(headings) if each in names] for names in choices)
        return next(filter(None, found), [])

    @property
    def has_rounds(self) -> bool:
        return 0 in self.places(COUNTS)

    @property
    def has_colors(self) -> bool:
        return bool(self.places(COLORS))

    @property
    def ratings_by_side(self) -> list[int]:
        """The columns of White's rating and of Black's, or none unless the list has both."""
        named = [self.places({side + what for what in _RATING}) for side in ("white", "black")]
        ratings = self.places(set(_RATING))
        beside = [[n + 1 for n in self.places(side) if n + 1 in ratings] for side in (WHITE, BLACK)]
        return next(
            ([white[0], black[0]] for white, black in (named, beside) if white and black), []
        )

    def repeats(self, line: str) -> bool:
        """Say whether a line repeats this header, as happens when lists are pasted together."""
        return any(self.cells) and heading(line) == heading("".join(self.cells))


def find(lines: dict[int, str]) -> Header | None:
    """Return the first line that names a score column, and a rating column."""
    for number, line in lines.items():
        for separator in f"{sheets.SEPARATORS} ":
            found = Header(number, separator, _cells(line, separator))
            named = found.places(*SCORES) and (found.places(*RATINGS) or found.ratings_by_side)
            if named and not any(map(loose.is_rating, found.cells)):
                return found
    return None


def assume(lines: dict[int, str]) -> Header:
    """Make a header for a list that has none that we know, so that its columns can be chosen.

    The last title serves if it is as wide as the games. Otherwise the headings are empty.
    """
    games = titles.below_titles(lines)
    separator = sheets.likeliest_separator("\n".join(games.values()))
    if not any(separator in line for line in games.values()):
        separator = " "
    width = max((len(_cells(line, separator)) for line in games.values()), default=0)
    last_title = max(lines.keys() - games.keys(), default=0)
    cells = _cells(lines.get(last_title, ""), separator)
    return Header(last_title, separator, cells if len(cells) == width else ("",) * width)


def _cells(line: str, separator: str) -> tuple[str, ...]:
    """Split one line into cells, or into none if its quotation marks do not allow that."""
    with suppress(Refusal):
        for row in sheets.rows(line.strip() if separator == " " else line, separator):
            return row.cells
    return ()
