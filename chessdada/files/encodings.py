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
WESTERN = UNICODE | {"ascii": "ASCII", "cp1252": "Windows-1252"}
# Only words tell these apart. In a list of numbers, chardet takes a lone ½ for another character.
EUROPEAN = WESTERN | {"cp1250": "Windows-1250", "cp1251": "Windows-1251"}

DOS_END_OF_FILE = "\x1a"
NOT_TEXT = "This is not readable text. Save the file as CSV in UTF-8."

_BINARY_FORMATS = {
    b"PK\x03\x04": "a workbook",
    b"\xd0\xcf\x11\xe0": "a workbook",
    b"%PDF-": "a PDF",
}


def detect(saved: bytes, candidates: Collection[str]) -> str:
    """Return the likeliest of `candidates`, or raise `BadMessage` if the bytes are not text.

    A few numbers and symbols give chardet too little to go on. It then answers Windows-1252 if
    that is a candidate, and otherwise UTF-8.
    """
    encoding = chardet.detect(
        saved.removesuffix(DOS_END_OF_FILE.encode()),  # It would make a short file look binary.
        include_encodings=candidates,
        max_bytes=len(saved) + 1,
        no_match_encoding="cp1252" if "cp1252" in candidates else "utf-8",
        compat_names=False,
    )["encoding"]
    for signature, kind in _BINARY_FORMATS.items():
        if saved.startswith(signature):
            raise BadMessage(f"This file is {kind}, not text. Save it as CSV.")
    if encoding is None:
        raise BadMessage(NOT_TEXT)
    return encoding
