"""Finds the encoding of a saved file, with chardet."""

from collections.abc import Collection

import chardet

from chessdada.refusal import BadMessage

# Each maps Python's name for an encoding to the one that people know.
UNICODE = {
    "utf-8": "UTF-8",
    "utf-8-sig": "UTF-8",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16",
    "utf-16-be": "UTF-16",
    "utf-32": "UTF-32",
    "utf-32-le": "UTF-32",
    "utf-32-be": "UTF-32",
}
WESTERN = {"cp1252": "Windows-1252", "ascii": "ASCII"} | UNICODE
# Only words tell these apart. In a list of numbers, chardet takes a lone ½ for another character.
EUROPEAN = WESTERN | {"cp1250": "Windows-1250", "cp1251": "Windows-1251"}

DOS_END_OF_FILE = "\x1a"
NOT_TEXT = "This is not readable text. If it is a workbook or a PDF, save it as CSV in UTF-8."


def detect(saved: bytes, candidates: Collection[str]) -> str:
    """Return the likeliest of `candidates`, or raise `BadMessage` if the bytes are not text.

    A few numbers and symbols give chardet too little to go on. It then answers the first candidate.
    """
    encoding = chardet.detect(
        saved.removesuffix(DOS_END_OF_FILE.encode()),  # It is no part of the text.
        include_encodings=candidates,
        max_bytes=len(saved) + 1,
        no_match_encoding=next(iter(candidates)),
        compat_names=False,
    )["encoding"]
    if encoding is None:
        raise BadMessage(NOT_TEXT)
    return encoding


def is_guess(encoding: str) -> bool:
    """Say whether the same bytes could as well be in another encoding, with other letters."""
    return encoding not in UNICODE and encoding != "ascii"
