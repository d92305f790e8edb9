"""Finds the encoding of a saved file, with chardet."""

import codecs
from collections.abc import Collection
from typing import NamedTuple

import chardet

from chessdada.refusal import BadMessage
from chessdada.words import gettext_lazy, site_language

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
# A person can choose one of these. Each has its name, and where it is used.
OFFERED = {
    "cp1252": ("Windows-1252", gettext_lazy("Western Europe")),
    "cp1250": ("Windows-1250", gettext_lazy("Central Europe")),
    "cp1251": ("Windows-1251", gettext_lazy("Cyrillic")),
    "cp1253": ("Windows-1253", gettext_lazy("Greek")),
    "cp1254": ("Windows-1254", gettext_lazy("Turkish")),
    "cp1257": ("Windows-1257", gettext_lazy("Baltic")),
    "iso8859-2": ("ISO 8859-2", gettext_lazy("Central Europe")),
    "mac-roman": ("Mac Roman", gettext_lazy("older Macs")),
    "cp850": ("DOS 850", gettext_lazy("Western Europe")),
}

# A file is expected in the encoding in which Windows saves the site's language. That is the Western
# one for any language that is not here.
OF_LANGUAGES = {
    **dict.fromkeys(("cs", "hr", "hu", "pl", "ro", "sk", "sl"), "cp1250"),
    **dict.fromkeys(("be", "bg", "mk", "ru", "sr", "uk"), "cp1251"),
}
# chardet's confidence in another encoding seldom passes its confidence in the Western one by more
# than the first factor for Western names, and seldom by less than the second for Polish or Czech.
IN_DOUBT_FROM, SURE_FROM = 1.15, 1.65

DOS_END_OF_FILE = "\x1a"
NOT_TEXT = gettext_lazy(
    "This is not readable text. If it is a workbook or a PDF, save it as CSV in UTF-8."
)


class Guess(NamedTuple):
    encoding: str
    is_in_doubt: bool = False  # `expected()` is nearly as likely, and gives other letters.


def expected() -> str:
    return OF_LANGUAGES.get(site_language(), "cp1252")


def detect(saved: bytes, candidates: Collection[str]) -> Guess:
    """Return the likeliest of `candidates`, or raise `BadMessage` if the bytes are not text.

    A few numbers and symbols give chardet too little to go on. It then answers the first candidate.
    """
    found = chardet.detect_all(
        saved.removesuffix(DOS_END_OF_FILE.encode()),  # It is no part of the text.
        ignore_threshold=True,
        include_encodings=candidates,
        max_bytes=len(saved) + 1,
        no_match_encoding=next(iter(candidates)),
        compat_names=False,
    )
    best, confidence = found[0]["encoding"], found[0]["confidence"]
    if best is None:
        raise BadMessage(NOT_TEXT)
    hint = expected()
    usual = next((each["confidence"] for each in found if each["encoding"] == hint), 0)
    if not is_guess(best) or confidence >= usual * SURE_FROM:
        return Guess(best)
    if confidence < usual * IN_DOUBT_FROM or saved.decode(best) == saved.decode(hint):
        return Guess(hint)
    return Guess(best, is_in_doubt=True)


def is_guess(encoding: str) -> bool:
    """Say whether the same bytes could as well be in another encoding, with other letters."""
    return encoding not in UNICODE and encoding != "ascii"


def named(text: str) -> str:
    """Return Python's name for an encoding that a person has named, or raise `BadMessage`."""
    known = {name.casefold(): encoding for encoding, (name, _) in OFFERED.items()}
    try:
        b" ".decode(encoding := known.get(text.casefold(), text), "ignore")
    except (LookupError, ValueError):
        advice = "Try utf-8, windows-1252, windows-1250 or windows-1251."
        raise BadMessage(f"There is no encoding called {text[:40]!r}. {advice}") from None
    return codecs.lookup(encoding).name


def name_of(encoding: str) -> str:
    """Return the name by which people know an encoding."""
    return OFFERED[encoding][0] if encoding in OFFERED else EUROPEAN.get(encoding, encoding)
