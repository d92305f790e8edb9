"""Reads the rows of a saved table, whether it is text or a workbook."""

import json
import re
import subprocess
import sys
import zipfile
from contextlib import suppress
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path
from typing import Any

from chessdada.files import encodings, sheets
from chessdada.files.sheets import Row, quoted
from chessdada.refusal import BadMessage, Code, Refusal

# The first is a zip archive, as .xlsx and .ods are. The second is an .xls file.
WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
MAX_UNPACKED_BYTES = 64 * 1024 * 1024
MAX_SECONDS = 10
READER = Path(__file__).with_name("workbook_reader.py")

TOO_LARGE = (
    "This workbook unpacks to far more than a list needs. "
    "Copy the list into a new workbook, or save it as CSV."
)
UNREADABLE = (
    "This file cannot be read as a workbook. It may be damaged, have a password, or be another "
    "kind of document. Save the list as CSV or .xlsx."
)


@dataclass(frozen=True)
class Table:
    """A table's rows, with what a preview says of how they were read."""

    rows: list[Row]
    read_as: str  # such as "Windows-1250", or "a workbook"
    notes: list[str] = field(default_factory=list)


def is_workbook(saved: bytes) -> bool:
    return saved.startswith(WORKBOOK_SIGNATURES)


def decode(saved: bytes) -> tuple[str, str]:
    """Return a file's tidied text, and the name by which people know its encoding."""
    encoding = encodings.detect(saved, encodings.EUROPEAN)
    if encodings.is_guess(encoding):
        _refuse_spoilt_utf_8(saved)
    return sheets.decode_as(saved, encoding), encodings.EUROPEAN[encoding]


def _refuse_spoilt_utf_8(saved: bytes) -> None:
    """Refuse a file whose accents are mostly UTF-8, since a Windows encoding would garble them."""
    text = saved.decode(errors="replace")
    if len(re.findall("[^\0-\x7f\ufffd]", text)) > text.count("\ufffd") > 0:
        lines = re.split(r"\r\n?|\n", text)
        number = next(number for number, line in enumerate(lines, 1) if "\ufffd" in line)
        raise BadMessage(
            f"Line {number} has a character that is not UTF-8, as the rest of the file is. "
            f"Type it again, and save the file: {quoted(lines[number - 1])}"
        )


def read_workbook(saved: bytes) -> Table:
    """Read the first sheet that has anything on it. Its rows keep their numbers.

    A small workbook can ask for any amount of memory, so another process reads it.
    """
    with suppress(zipfile.BadZipFile, NotImplementedError, ValueError):  # The reader says why.
        if sum(part.file_size for part in zipfile.ZipFile(BytesIO(saved)).infolist()) > (
            MAX_UNPACKED_BYTES
        ):
            raise Refusal(Code.TOO_LARGE, TOO_LARGE)
    found: dict[str, Any]
    try:
        command = [sys.executable, "-P", str(READER)]
        reader = subprocess.run(command, input=saved, capture_output=True, timeout=MAX_SECONDS)
        found = json.loads(reader.stdout) if reader.returncode == 0 else {"fault": "size"}
    except subprocess.TimeoutExpired:
        found = {"fault": "size"}
    if "fault" in found:
        too_large = found["fault"] == "size"
        raise Refusal(Code.TOO_LARGE, TOO_LARGE) if too_large else BadMessage(UNREADABLE)
    rows = [Row(line, tuple(_tidy(line, cell) for cell in cells)) for line, cells in found["rows"]]
    notes = [f"The sheet {quoted(name)} is not imported." for name in found["other_sheets"]]
    return Table(rows, "a workbook", notes)


def _tidy(line: int, cell: str) -> str:
    try:
        return cell if cell.isascii() and cell.isprintable() else sheets.tidy(cell).strip()
    except Refusal:
        raise BadMessage(f"Line {line}: A cell holds a character that is not text.") from None
