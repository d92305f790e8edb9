"""Reads the sheets of a workbook. A small one can ask for any amount of memory, so another process
does the work."""

import zipfile
from collections.abc import Collection
from contextlib import suppress
from io import BytesIO

from chessdada.child_process import Child, Stopped
from chessdada.files import sheets, workbook_reader
from chessdada.files.sheets import Row
from chessdada.files.tables import Sheet
from chessdada.refusal import BadMessage, Code, Refusal
from chessdada.words import gettext, gettext_lazy

# The first is a zip archive, as .xlsx and .ods are. The second is an .xls file.
SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
MAX_UNPACKED_BYTES = 64 * 1024 * 1024
MAX_SECONDS = 10
MAX_MEMORY_BYTES = 512 * 1024 * 1024

TOO_LARGE = gettext_lazy(
    "This workbook unpacks to far more than a list needs. Copy the list into a new workbook, or "
    "save it as CSV."
)
UNREADABLE = gettext_lazy(
    "This file cannot be read as a workbook. It may be damaged, have a password, or be another "
    "kind of document. Save the list as CSV or .xlsx."
)


def is_workbook(saved: bytes) -> bool:
    return saved.startswith(SIGNATURES)


def read(saved: bytes, max_rows: int, wanted: Collection[str]) -> list[Sheet]:
    """Return the visible sheets. If some are `wanted`, the others have no rows."""
    with suppress(zipfile.BadZipFile, NotImplementedError, ValueError):  # The reader says why.
        parts = zipfile.ZipFile(BytesIO(saved)).infolist()
        if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            raise Refusal(Code.TOO_LARGE, TOO_LARGE)
    names = [name.casefold() for name in wanted]
    try:
        with Child(max_seconds=MAX_SECONDS, max_bytes=MAX_MEMORY_BYTES) as child:
            found = child.call(workbook_reader.read, saved, max_rows, names)
    except (Stopped, workbook_reader.TooLarge):
        raise Refusal(Code.TOO_LARGE, TOO_LARGE) from None
    except workbook_reader.Unreadable:
        raise BadMessage(UNREADABLE) from None
    return [
        Sheet(name, [_row(*row) for row in rows or ()], is_too_long=rows is None)
        for name, rows in found.items()
    ]


def _row(line: int, cells: list[str], is_hidden: bool, merged: list[tuple[int, str]]) -> Row:
    return Row(
        line,
        tuple(_tidy(line, cell) for cell in cells),
        is_hidden=is_hidden,
        merged=tuple((column, _tidy(line, text)) for column, text in merged),
    )


def _tidy(line: int, cell: str) -> str:
    try:
        return cell if cell.isascii() and cell.isprintable() else sheets.tidy(cell).strip()
    except Refusal:
        raise BadMessage(
            gettext("Line %(line)s: A cell contains a character that cannot be used.", line=line)
        ) from None
