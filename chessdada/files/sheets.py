"""Reads tables as people and spreadsheets save them: bytes to text, to rows, to numbers."""

import csv
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from functools import partial
from itertools import islice
from typing import Literal, NamedTuple

from chessdada.files import encodings
from chessdada.refusal import BadMessage, Refusal
from chessdada.words import Text, gettext, joined

# A tie goes to the earlier, since commas are the likeliest to be part of a cell.
SEPARATORS = "\t;|,"
ROWS_SAMPLED = 50
CHARACTERS_SAMPLED = 200_000
MAX_LINE_LENGTH = 100_000

# The last three are UTF-8's byte-order mark, as it reads in the Windows encodings.
_INVISIBLE = (*"\ufeff\u200b\u200e\u200f\u2060\u00ad", "ï»¿", "ď»ż", "п»ї")
_PIECES = re.compile(r".{1,500}[^\n]{0,100}", re.DOTALL)
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f]")
_DECLARED = re.compile(r'\A"?sep=(.)"?[,;\t ]*$', re.IGNORECASE | re.MULTILINE)
_PLAIN = re.compile(r"[+-]?\d{1,15}([.,]\d{0,20})?(e[+-]?\d{1,2})?", re.IGNORECASE)
_GROUPED = re.compile(
    r"([+-]?[1-9]\d{0,2}([ ,.'’_])\d{3}(?:\2\d{3}){0,4})(?:(?!\2)[.,](\d{1,20}))?"
)


class Row(NamedTuple):
    """A row of a table that has at least one cell with something in it."""

    line: int  # where it starts in the file, from 1
    cells: tuple[str, ...]  # trimmed, and without the empty ones at the end
    height: int = 1  # in lines, since a quoted cell may hold several
    width: int = 0  # how many cells it had, with the empty ones at the end
    is_hidden: bool = False
    merged: tuple[tuple[int, str], ...] = ()  # the columns and texts of cells merged from above

    def cell(self, column: int | None) -> str:
        """Return the cell in a column, or "" if the row or the table has no such column."""
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def is_wide(self) -> bool:
        """Whether more than one cell is filled."""
        return len(self.cells) - self.cells.count("") > 1

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.cells))


def decode_as(saved: bytes, encoding: str) -> str:
    """Return a file's tidied text, or raise `BadMessage` if it is not in this encoding."""
    try:
        text = saved.decode(encoding)
    except UnicodeDecodeError as error:
        line = saved[: error.start].decode(encoding, "replace").count("\n") + 1
        raise _not_text(
            line,
            gettext("The file is not valid %(encoding)s.", encoding=encodings.name_of(encoding)),
        ) from None
    return tidy(text)


def tidy(text: str) -> str:
    """Return the text in NFC, with plain line feeds and without invisible characters.

    A control character raises `BadMessage`, which names its line.
    """
    for invisible in _INVISIBLE:  # A pattern would build a list of millions of pieces.
        text = text.replace(invisible, "")
    for ending in ("\r\r\n", "\r\n", "\r"):
        text = text.replace(ending, "\n")
    text = text.rstrip(encodings.DOS_END_OF_FILE)
    if control := _CONTROL.search(text):
        raise _not_text(text.count("\n", 0, control.start()) + 1)
    return normalize("NFC", text)


def normalize(form: Literal["NFC", "NFKC", "NFKD"], text: str) -> str:
    """Apply a Unicode normalization form.

    It works in pieces, since a long run of accents takes quadratic time and would stop the whole
    process.
    """
    if text.isascii() or (form == "NFC" and not re.search("[^\0-\u02ff]", text)):
        return text  # Latin letters with no separate accent are composed already.
    return "".join(unicodedata.normalize(form, piece) for piece in _PIECES.findall(text))


def rows(text: str, separator: str | None = None) -> list[Row]:
    """Split text into rows, leaving out the empty ones.

    Without a `separator`, it uses the one that a `sep=` line declares, or else guesses.
    """
    return list(split(text, separator) if separator else split(*separated(text)))


def separated(text: str) -> tuple[str, str]:
    """Return the text without any `sep=` line, and its separator."""
    if (declared := _DECLARED.match(text)) and declared[1] != '"':
        return text[declared.end() :], declared[1]
    return text, likeliest_separator(text)


def likeliest_separator(text: str) -> str:
    """Return the one of `SEPARATORS` that best splits the first rows."""
    return max(SEPARATORS, key=partial(_score_separator, text.lstrip()[:CHARACTERS_SAMPLED]))


def heading(cell: str) -> str:
    """Reduce a column's heading to what its spellings share, so that `E-Mail:` gives `email`."""
    return re.sub(r"\(.*?\)|\[.*?\]|[\W_]", "", cell[:100].casefold())


def whole_number(cell: str, what: Text, lowest: int, highest: int) -> int:
    """Read a whole number in a range, written as `1500`, `1500.0`, `1,500` or `1.500`.

    A cell with two readings that are both in range is refused. `what` names the number in errors.
    """
    text = normalize("NFKC", cell).replace("−", "-").lstrip("'")
    readings = set()
    if _PLAIN.fullmatch(text):
        readings.add(Decimal(text.replace(",", ".")))
    if grouped := _GROUPED.fullmatch(text):
        readings.add(Decimal(f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}"))
    whole = sorted(int(each) for each in readings if each == int(each))
    match [each for each in whole if lowest <= each <= highest]:
        case [only]:
            return only
        case [low, high]:
            raise BadMessage(
                gettext(
                    "%(what)s %(cell)s could be %(low)s or %(high)s. Write it in digits alone.",
                    what=what,
                    cell=quoted(cell),
                    low=low,
                    high=high,
                )
            )
    if whole:
        raise BadMessage(
            gettext(
                "%(what)s %(cell)s is not from %(lowest)s to %(highest)s.",
                what=what,
                cell=quoted(cell),
                lowest=lowest,
                highest=highest,
            )
        )
    raise BadMessage(
        gettext("%(what)s %(cell)s is not a whole number.", what=what, cell=quoted(cell))
    )


def quoted(cell: str) -> str:
    """Return a cell as a message shows it: in quotation marks, short, and on one line."""
    return gettext("“%(text)s”", text=shortened(cell))


def shortened(cell: str) -> str:
    """Return the start of a cell, on one line."""
    shown = "".join(each if each.isprintable() else " " for each in cell[:40])
    return f"{shown}{'…' if len(cell) > 40 else ''}"


def _score_separator(text: str, separator: str) -> tuple[int, int, bool]:
    """Score a separator by how many of the first rows it splits. The higher score wins.

    A single line is too little for that to decide, so there the number of cells counts next. A
    separator that splits no row may still trail a single column, so its presence counts last.
    """
    widths = []
    with suppress(Refusal):  # Reading with the chosen separator will report it.
        for row in islice(split(text, separator, strict=False), ROWS_SAMPLED):
            widths.append(len(row.cells))
    rows_split = sum(width > 1 for width in widths)
    is_one_line = "\n" not in text.strip()
    return (
        rows_split,
        max(widths, default=0) if is_one_line and rows_split else 0,
        separator in text,
    )


def split(text: str, separator: str, *, strict: bool = True) -> Iterator[Row]:
    """Yield the rows that are not empty, each with the line on which it starts."""
    lines = _lines(text, separator)
    reader = csv.reader(
        lines, delimiter=separator, skipinitialspace=separator != " ", strict=strict
    )
    line = 1
    try:
        for record in reader:
            cells = [cell.strip() for cell in record]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                yield Row(line, tuple(cells), reader.line_num + 1 - line, len(record))
            line = reader.line_num + 1
    except csv.Error as error:
        unclosed = gettext("A cell starts with a quotation mark, but does not end with one.")
        cause = gettext("A cell is too long.") if "limit" in str(error) else unclosed
        raise BadMessage(gettext("Line %(line)s: %(cause)s", line=line, cause=cause)) from None


def _lines(text: str, separator: str) -> Iterator[str]:
    """Yield the lines one at a time, so that a caller can stop at its limit."""
    # A strict reader catches a quote that swallows lines, but also minds spaces after a quote.
    spaces_after_a_quote = re.compile(rf'" +(?={re.escape(separator)}|$)')
    for number, found in enumerate(re.finditer(r".*\n|.+", text), 1):
        if len(line := found[0]) > MAX_LINE_LENGTH:
            raise BadMessage(
                gettext(
                    "Line %(number)s: A cell is too long, or the line has too many cells.",
                    number=number,
                )
            )
        yield spaces_after_a_quote.sub('"', line) if '" ' in line else line


def _not_text(line: int, cause: str = "") -> Refusal:
    cause = joined([encodings.NOT_TEXT, cause])
    return BadMessage(gettext("Line %(line)s: %(cause)s", line=line, cause=cause))
