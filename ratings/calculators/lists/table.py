"""Decides which of a list's columns hold what, and reads its rows by them."""

import re
from fractions import Fraction
from functools import partial

from chessdada.files import names, sheets
from chessdada.files.scores import LETTERS, LOSS, WIN
from chessdada.files.sheets import Row, heading, quoted, shortened
from chessdada.refusal import BadMessage, Refusal
from chessdada.words import gettext, joined
from ratings.calculators import scores
from ratings.calculators.lists import headers, loose, titles, unrated
from ratings.calculators.lists.headers import Header
from ratings.calculators.lists.reading import NO_COLUMN, Columns, Heading, Layout, Readers
from ratings.calculators.lists.sides import Sides
from ratings.calculators.terms import Color, Played

CELLS_SHOWN = 3
MAX_COLUMNS_SHOWN = 50

# Chess-Results writes `s`, for the German "schwarz", in every language.
_COLORS: dict[str, Color] = {**scores.COLORS, "s": "black"}
_COLOR_AND_SCORE = re.compile(r"([wbs])\s+([\d½].*)", re.IGNORECASE)


class Table:
    """Reads the rows below a header. Its `layout` is known even if its columns are unclear."""

    def __init__(
        self, header: Header, text: str, lines: dict[int, str], chosen: Columns, player: str | None
    ) -> None:
        """Split `text` below the header. Only the rows that start on one of `lines` count."""
        self.header = header
        self.is_chosen = chosen != Columns()
        self._lines = lines
        self._faults: list[str] = []
        rows = self._split(text)
        self._continued = {row.line + n for row in rows for n in range(1, row.height)}
        rows = [row for row in rows if row.line in lines and not header.repeats(lines[row.line])]
        self._score = self._column(chosen.score, header.places(*headers.SCORES), gettext("Score"))
        self._rows = {row.line: self._rejoin_score(row) for row in rows}
        self._sides = Sides.of(header, rows, player)
        by_side = self._sides and not chosen.opponent and not header.places(headers.RATINGS[0])
        self._ratings_by_side = header.ratings_by_side if by_side else []
        self._rating = None
        if not self._ratings_by_side:
            candidates = self._rating_columns(rows)
            self._rating = self._column(chosen.opponent, candidates, gettext("Opponent’s rating"))
        self._has_no_colors = chosen.color == NO_COLUMN
        self._color = None
        if chosen.color or (header.has_colors and not self._has_no_colors):
            self._color = self._column(
                chosen.color, header.places(headers.COLORS)[:1], gettext("Your colour")
            )

    @property
    def layout(self) -> Layout:
        first_rows = list(self._rows.values())[:CELLS_SHOWN]
        headings = [
            Heading(shortened(name), [shortened(row.cell(place)) for row in first_rows])
            for place, name in enumerate(self.header.cells[:MAX_COLUMNS_SHOWN])
        ]
        places = (self._rating, self._score, self._color)
        columns = Columns(*(None if place is None else place + 1 for place in places))
        if self._sides is None:
            return Layout(headings, columns)
        return Layout(headings, columns, self._sides.players, self._sides.player)

    def notes(self) -> list[str]:
        """Return notes on what was assumed about the player's colour."""
        if self._color is not None:
            unmarked = (row for row in self._rows.values() if not row.cell(self._color))
            if any(scores.is_sided(row.cell(self._score)) for row in unmarked):
                return [gettext("Where your colour is not given, you are taken to have had White.")]
            return []
        if self._sides is None:
            below = (line for n, line in self._lines.items() if n > self.header.line)
            return loose.notes_on_colors(below)
        if self._sides.player is None:
            return []
        notes = [
            gettext("These are read as the games of %(player)s.", player=quoted(self._sides.player))
        ]
        written = (row.cell(self._score) for row in self._rows.values())
        if any(scores.find(each) in (WIN, LOSS) and not scores.is_sided(each) for each in written):
            notes.append(
                gettext("A score such as 1 or 0 is read as yours, even where you had Black.")
            )
        return notes

    def readers(self) -> Readers:
        """Return a function to read each line that should hold a game. Refuse unclear columns."""
        if self._faults:
            raise BadMessage("\n".join(self._faults))
        header, lines = self.header, self._lines.items()
        # Whatever is above a header is a title, unless it looks like a game.
        above = {n: line for n, line in lines if n < header.line and titles.may_be_game(line)}
        below = {n: line for n, line in lines if n > header.line and not header.repeats(line)}
        found = loose.readers(above) | loose.readers(below, header.has_rounds, header.has_colors)
        for n in below:
            if n in self._continued:  # It is part of a quoted cell that began on an earlier line.
                del found[n]
            # Reading word by word would take no account of chosen columns, or of who had White.
            elif self.is_chosen or self._sides or self._aligned_row(n):
                found[n] = partial(self._read, n)
        return found

    def _read(self, line: int) -> Played:
        """Read the game on a line. Raise `LeftOut` if it is not rated, or else a refusal."""
        unrated.check_words(self._rows[line].cells if line in self._rows else ())
        if (row := self._aligned_row(line)) is None:
            width = len(self.header.cells)
            raise BadMessage(
                gettext("Its cells do not line up with the list’s %(width)s columns.", width=width)
            )
        rating, score = _bare_rating(row.cell(self._rating_column(row))), row.cell(self._score)
        unrated.check_cells(rating, score)
        if not rating or not score:
            missing = (
                gettext("The score is missing.")
                if rating
                else gettext("The opponent’s rating is missing.")
            )
            raise BadMessage(
                joined([missing, gettext("If the game is not rated, write 0 for the rating.")])
            )
        if self._may_be_a_draw(row):
            cause = gettext("“0,5” could be a draw, or a loss and then a 5. Write 0.5 for a draw.")
            raise BadMessage(cause)
        if self._sides and self._sides.player:
            self._color_in(row)  # This refuses a row that is not one of the player's games.
        return Played(loose.rating_in(rating), self._score_in(row))

    def _score_in(self, row: Row) -> Fraction:
        """Parse a row's score, which may be `W`, `D` or `L`, or follow a colour as in `w 1`."""
        cell = row.cell(self._score)
        if cell.casefold() in LETTERS:
            return LETTERS[cell.casefold()]
        if both := _COLOR_AND_SCORE.fullmatch(cell):
            return scores.read(both[2], _COLORS[both[1].casefold()])
        return scores.read(cell, self._color_in(row) if scores.is_sided(cell) else None)

    def _split(self, text: str) -> list[Row]:
        """Return the rows below the header, or none if they cannot be told apart."""
        header = self.header
        # Between spaces, "Opponent rating" may be one column or two.
        unclear = header.separator == " " and len(header.places(*headers.RATINGS)) > 1
        if unclear and not self.is_chosen:
            return []
        below = "\n" * header.line + "\n".join(text.split("\n")[header.line :])
        try:
            return sheets.rows(below, header.separator)
        except Refusal as refusal:
            self._faults.append(refusal.message)
            return []

    def _aligned_row(self, line: int) -> Row | None:
        """Return the row at a line, or None if its cells do not line up with the header's."""
        row, width = self._rows.get(line), len(self.header.cells)
        min_cells = width if self.header.separator == " " else 2
        return row if row and min_cells <= len(row.cells) <= width else None

    def _rating_column(self, row: Row) -> int | None:
        """Return the column of the opponent's rating, which may depend on the player's colour."""
        if not self._ratings_by_side:
            return self._rating
        white, black = self._ratings_by_side
        return white if self._color_in(row) == "black" else black

    def _rating_columns(self, rows: list[Row]) -> list[int]:
        """Return the columns that could be the opponent's rating, by their headings and cells."""
        header, places = self.header, self.header.places(*headers.RATINGS)
        headings = enumerate(map(heading, header.cells))
        theirs = [n for n, each in headings if each.startswith(headers.OPPONENT)]
        # "Opponent" may head names or ratings. Beside a bare "Rating", so may anything of theirs.
        likely = places if header.places(headers.RATINGS[0]) else sorted({*places, *theirs})
        for candidates in (likely, header.places(headers.FEDERATIONS)):
            if rated := [n for n in candidates if _holds_ratings(n, rows)]:
                return rated
        if any(self._aligned_row(row.line) for row in rows):
            places = [n for n in places if heading(header.cells[n]) not in headers.OPPONENT]
        return places[-1:]

    def _column(self, chosen: int | None, candidates: list[int], what: str) -> int | None:
        """Return the index of the chosen column, or of the only candidate, or record a fault."""
        headings = self.header.cells
        if chosen and chosen <= len(headings):
            return chosen - 1
        if not chosen and len(candidates) == 1:
            return candidates[0]
        if chosen:
            cause = gettext(
                "There is no column %(chosen)s for “%(what)s”.", chosen=chosen, what=what
            )
        elif candidates:
            one, other = (quoted(headings[place]) for place in candidates[:2])
            cause = gettext(
                "%(one)s and %(other)s could each be “%(what)s”. Choose one.",
                one=one,
                other=other,
                what=what,
            )
        else:
            cause = gettext("It is not clear which column is “%(what)s”. Choose one.", what=what)
        number = self.header.line
        self._faults.append(
            gettext("Line %(number)s: %(cause)s", number=number, cause=cause)
            if any(headings)
            else cause
        )
        return None

    def _color_in(self, row: Row) -> Color | None:
        """Return the player's colour, if given. Refuse Black where no colour column is named."""
        if self._color is not None:
            if (cell := row.cell(self._color)) and cell.casefold() not in _COLORS:
                raise BadMessage(
                    gettext("The colour %(cell)s is not white or black.", cell=quoted(cell))
                )
            return _COLORS.get(cell.casefold())
        if self._sides:
            return self._sides.color_in(row)
        blacks = [each for each in row.cells if scores.COLORS.get(each.casefold()) == "black"]
        if blacks and not self._has_no_colors:
            raise BadMessage(
                gettext(
                    "If %(blacks)s is your colour, choose its column.", blacks=quoted(blacks[0])
                )
            )
        return None

    def _may_be_a_draw(self, row: Row) -> bool:
        """Say whether the score and the next cell could be `0,5`, split at its decimal comma."""
        at, header = self._score, self.header
        if at is None or header.separator != "," or at + 1 in header.places(headers.COUNTS):
            return False
        return row.cells[at:][:2] == ("0", "5")

    def _rejoin_score(self, row: Row) -> Row:
        """Rejoin a score that was split into two cells at its decimal comma."""
        parts, at = row.cells, self._score
        if at is None or self.header.separator != "," or len(parts) <= len(self.header.cells):
            return row
        score = ",".join(parts[at : at + 2])
        if scores.find(score) is None:
            return row
        return Row(row.line, (*parts[:at], score, *parts[at + 2 :]))


def _bare_rating(cell: str) -> str:
    """Return a cell's rating, which may follow a name, as in `Ada Lind (1655)`."""
    return names.without_marks(cell)[1] or cell


def _holds_ratings(column: int, rows: list[Row]) -> bool:
    return any(loose.is_rating(_bare_rating(row.cell(column))) for row in rows)
