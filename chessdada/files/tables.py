"""The first step of an import: reads a saved text file into a sheet of rows."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from chessdada import words
from chessdada.files import encodings, headings, sheets
from chessdada.files.encodings import Guess
from chessdada.files.sheets import Row, quoted, shortened
from chessdada.refusal import BadMessage
from chessdada.words import gettext

MAX_LINES = 200_000  # with the empty ones between rows
SAMPLES = 3  # words, in each reading of a file's letters

_PADDING = f" \n{sheets.SEPARATORS}"  # A spreadsheet can save a million empty rows.
_FAMILY_NAME_FIRST = re.compile(r"[^\d@,;|\t]+, [^\d@,;|\t]+")
_MARKUP = re.compile(r"\s*<(!doctype|html|table|\?xml|meta|head|body|div|style)", re.IGNORECASE)


@dataclass(frozen=True)
class Sheet:
    name: str
    rows: list[Row]
    is_too_long: bool = False  # It then has no rows.
    has_commas: bool = False  # between its cells, so that a stray one can shift them


class OtherReading(NamedTuple):
    """Some of a file's words, as one of `encodings.OFFERED` gives them."""

    encoding: str
    name: str
    region: words.Text
    words: str


@dataclass(frozen=True)
class Text:
    """A file's text, with how it was decoded."""

    text: str
    guess: Guess
    readings: list[OtherReading] = field(default_factory=list)  # if the encoding is not certain


def decode(saved: bytes, encoding: str = "") -> Text:
    """Return a file's tidied text. Without an `encoding`, it is guessed."""
    if encoding:
        guess = Guess(encodings.named(encoding))
    elif encodings.is_guess((guess := encodings.detect(saved, encodings.EUROPEAN)).encoding):
        _refuse_spoilt_utf_8(saved)
    text = sheets.decode_as(saved, guess.encoding)
    if _MARKUP.match(text):
        raise BadMessage(
            gettext(
                "This is a web page or an XML file. Open it, and copy the rows or save them as CSV."
            )
        )
    return Text(text, guess, _readings(saved) if encodings.is_guess(guess.encoding) else [])


def has_more_rows(saved: bytes, most: int) -> bool:
    """Count a text file's rows without keeping any, and before memory is spent on decoding it."""
    text = outline(saved).replace("\r\n", "\n").replace("\r", "\n").rstrip(_PADDING)
    if (lines := text.count("\n")) < most:
        return False
    rows = sheets.split(*sheets.separated(text), strict=False)
    return lines > MAX_LINES or any(islice(rows, most, None))


def outline(saved: bytes) -> str:
    """Return text in which a file's ASCII characters are right, whatever its encoding."""
    return saved.replace(b"\0", b"").decode("latin-1")


def of_text(text: str) -> Sheet:
    """Split text into rows. In a lone column of `Smith, Oliver`, the comma separates nothing."""
    text, separator = sheets.separated(text)
    text = text.rstrip(_PADDING)
    if separator == "," and _are_whole_names(each[0] for each in re.finditer("(?m)^.*,.*", text)):
        separator = "\t"
    return Sheet("", sheets.rows(text, separator), has_commas=separator == ",")


def _are_whole_names(lines: Iterable[str]) -> bool:
    return all(
        _FAMILY_NAME_FIRST.fullmatch(line) and not all(map(headings.is_known, line.split(",")[:1]))
        for line in lines
    )


def _refuse_spoilt_utf_8(saved: bytes) -> None:
    """Refuse a file whose accents are mostly UTF-8, since a Windows encoding would garble them."""
    text = saved.decode("utf-8-sig", "replace")
    spoilt = text.count("\ufffd")
    if len(text) - len(text.encode("ascii", "ignore")) - spoilt >= spoilt > 0:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
        start = text.rfind("\n", 0, text.index("\ufffd")) + 1
        number, line = text.count("\n", 0, start) + 1, text[start : start + 50].partition("\n")[0]
        raise BadMessage(
            gettext(
                "Line %(number)s has a character that is not UTF-8, as the rest of the file is. "
                "Type it again, and save the file: %(line)s",
                number=number,
                line=quoted(line),
            )
        )


def _readings(saved: bytes) -> list[OtherReading]:
    """Return some words with accents, in each offered encoding that can decode the file."""
    words: dict[frozenset[int], bytes] = {}  # Each shows other letters.
    for accent in islice(re.finditer(rb"[\x80-\xff][A-Za-z\x80-\xff]{0,20}", saved), 200):
        start = re.split(rb"[^A-Za-z]", saved[max(0, accent.start() - 20) : accent.start()])[-1]
        words.setdefault(frozenset(each for each in accent[0] if each > 127), start + accent[0])
    used = bytes(each for each in range(128, 256) if each in saved)
    return [
        OtherReading(
            encoding,
            *about,
            ", ".join(shortened(each.decode(encoding)) for each in list(words.values())[:SAMPLES]),
        )
        for encoding, about in encodings.OFFERED.items()
        if used and "\ufffd" not in used.decode(encoding, "replace")
    ]
