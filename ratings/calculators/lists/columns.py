"""Finds a list's header, and reads the rows below it by their columns."""

from contextlib import suppress
from dataclasses import dataclass

from chessdada.files import sheets
from chessdada.files.sheets import Row, heading, quoted
from chessdada.refusal import BadMessage, Refusal
from ratings.calculators import scores
from ratings.calculators.lists import loose
from ratings.calculators.terms import Color, Played

_RATING = ("rating", "ratings", "elo", "elorating", "fiderating", "rtg", "rtgi", "uscf", "grade")
_OPPONENT = ("opponent", "opponents", "opp", "their")
# In each pair, the first set of headings is preferred. For example, beside "Result", a "Points"
# column is often the opponent's.
RATINGS = ({who + what for who in _OPPONENT for what in _RATING}, {*_RATING, *_OPPONENT})
SCORES = ({"score", "scores", "myscore", "result", "results", "res", "outcome"}, {"points", "pts"})
COLORS = {"color", "colour", "mycolor", "mycolour", "side"}
COUNTS = {"round", "rd", "rnd", "r", "game", "no", "nr", "board", "bo"}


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

    def repeats(self, line: str) -> bool:
        """Say whether a line repeats this header, as happens when lists are pasted together."""
        return heading(line) == heading("".join(self.cells))


def header(number: int, line: str) -> Header | None:
    """Parse a line as a header, or return None unless it names a rating and a score column."""
    for separator in f"{sheets.SEPARATORS} ":
        with suppress(Refusal):
            for row in sheets.rows(line.strip() if separator == " " else line, separator):
                found = Header(number, separator, row.cells)
                named = found.places(*RATINGS) and found.places(*SCORES)
                if named and not any(map(loose.is_rating, row.cells)):
                    return found
    return None


class Table:
    """Reads the rows below a header. It refuses a header whose columns are ambiguous."""

    def __init__(self, header: Header, text: str) -> None:
        self._header = header
        below = "\n" * header.line + "\n".join(text.split("\n")[header.line :])
        # Between spaces, "Opponent rating" may be one column or two.
        unclear = header.separator == " " and len(header.places(*RATINGS)) > 1
        rows = [] if unclear else sheets.rows(below, header.separator)
        self._score = self._only(header.places(*SCORES), "score")
        self._rows = {row.line: self._rejoin_score(row) for row in rows}
        self._continued = {row.line + n for row in rows for n in range(1, row.height)}
        self._color = next(iter(header.places(COLORS)), None)
        places = header.places(*RATINGS)
        theirs = [n for n, cell in enumerate(header.cells) if heading(cell).startswith(_OPPONENT)]
        # "Opponent" may head names or ratings. Beside a bare "Rating", so may anything of theirs.
        candidates = places if header.places(RATINGS[0]) else sorted({*places, *theirs})
        rated = [n for n in candidates if any(loose.is_rating(row.cell(n)) for row in rows)]
        self._rating = self._only(rated or places[-1:], "opponent’s rating")

    def row(self, line: int) -> Row | None:
        """Return the row at a line, or None if its cells do not line up with the header's."""
        row, width = self._rows.get(line), len(self._header.cells)
        min_cells = width if self._header.separator == " " else 2
        return row if row and min_cells <= len(row.cells) <= width else None

    def is_inside_a_cell(self, line: int) -> bool:
        """Say whether a line continues a quoted cell that began on an earlier line."""
        return line in self._continued

    def read(self, row: Row) -> Played:
        """Read the game in a row, or raise a refusal that says what is wrong."""
        loose.check_rated(row.cells)
        rating, score = row.cell(self._rating), row.cell(self._score)
        if not rating or not score:
            missing = "score" if rating else "opponent’s rating"
            raise BadMessage(f"The {missing} is missing.")
        if self._may_be_a_draw(row) and self._score + 1 not in self._header.places(COUNTS):
            cause = "“0,5” could be a draw, or a loss and then a 5. Write 0.5 for a draw."
            raise BadMessage(cause)
        sided = scores.read(score) != scores.read(score, "black")
        color = self._color_in(row) if sided else None
        return Played(loose.rating_in(rating), scores.read(score, color))

    def _color_in(self, row: Row) -> Color | None:
        """Return the player's colour, if given. Refuse Black where no colour column is named."""
        cell = row.cell(self._color)
        blacks = [each for each in row.cells if scores.COLORS.get(each.casefold()) == "black"]
        if blacks and self._color is None:
            raise BadMessage(f"If {quoted(blacks[0])} is your colour, head its column “Colour”.")
        if cell and cell.casefold() not in scores.COLORS:
            raise BadMessage(f"The colour {quoted(cell)} is not white or black.")
        return scores.COLORS.get(cell.casefold())

    def _may_be_a_draw(self, row: Row) -> bool:
        """Say whether the score and the next cell could be `0,5`, split at its decimal comma."""
        return self._header.separator == "," and row.cells[self._score :][:2] == ("0", "5")

    def _rejoin_score(self, row: Row) -> Row:
        """Rejoin a score that was split into two cells at its decimal comma."""
        cells, at = row.cells, self._score
        score = ",".join(cells[at : at + 2])
        split = self._header.separator == "," and len(cells) > len(self._header.cells)
        if split and scores.find(score) is not None:
            return Row(row.line, (*cells[:at], score, *cells[at + 2 :]))
        return row

    def _only(self, places: list[int], what: str) -> int:
        """Return the one column in `places`, and refuse the header if there are several."""
        if len(places) > 1:
            both = " and ".join(quoted(self._header.cells[place]) for place in places[:2])
            cause = f"{both} could each be the {what}. Remove one."
            raise BadMessage(f"Line {self._header.line}: {cause}")
        return places[0]
