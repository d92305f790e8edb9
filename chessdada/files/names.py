"""Knows the forms in which lists write a person's name, and the lines that are no names."""

import re
from itertools import takewhile

PARTICLES = {
    *("van", "von", "vom", "zu", "zur", "der", "den", "de", "del", "della", "di", "da", "das"),
    *("do", "dos", "du", "la", "las", "le", "los", "ten", "ter", "te", "op", "het", "'t", "in"),
    *("y", "e", "i", "al", "el", "bin", "binti", "ben", "af", "av", "ibn", "st", "des", "zum"),
}
NAMES_TOO = {"y", "e", "i", "ben", "in"}  # In the middle of a name, these start no family name.
SUFFIXES = {"jr", "sr", "jnr", "snr", "ii", "iii", "iv"}

_JOINING_WORDS = {
    *("is", "are", "was", "were", "has", "have", "the", "of", "by", "as", "for", "and", "not"),
    "on",
    *("ist", "sind", "und", "für", "mit", "nach", "est", "sont", "les", "pour", "avec", "son"),
    *("es", "para", "con", "por", "zijn", "voor", "met", "wordt", "niet", "that", "will", "means"),
}
_NUMBER = re.compile(r"\A\(?#?\d{1,4}[.):]?\s+(?=[^\W\d])")
_TITLE = re.compile(r"\A\(?(?:[WA]?[GIFC]M|NM)\)?\s+(?=.+[ ,].)|\s+\((?:[WA]?[GIFC]M|NM)\)")
_IN_BRACKETS = re.compile(
    r"\s*[(\[]\s*(\d[^()\[\]]{0,20}|unr\w*\.?[^()\[\]]{0,10}|n/a)[)\]]\s*\*?$", re.I
)
_DEGREE = re.compile(r",\s*((prof|dr|ing|mag)\.?\s*)+$", re.IGNORECASE)
_TOTAL = re.compile(
    r"(grand |sub)?(totals?|sum|average|count|summe|gesamt|anzahl|durchschnitt|moyenne|promedio"
    r"|totaal|aantal|gemiddelde?)\b(\W*$|.{0,30}[:=\d])|totals? ",
    re.IGNORECASE,
)
_REMARK = re.compile(
    r"[*†©#]+ ?[^\W\d].* |.*(: |:$| = |https?://|www\.)|(page|seite|página|pagina) \d"
    r"|(printed|generated|exported|created|updated|last update|end of|gedruckt|erstellt|imprimé"
    r"|édité|impreso|generado|afgedrukt|bijgewerkt)\b|\d+ [a-zà-ÿ]+s$"
    r"|(?=.*\b(chess|club|school|season|list|schach\w*|échecs|ajedrez|schaak\w*)\b)"
    r"(.*\d{4}|.*\b(club|school|members|players|pupils|roster|ratings)\b)",
    re.IGNORECASE,
)


def without_marks(cell: str) -> tuple[str, str]:
    """Return a name without its number, title and rating, and also that rating.

    `2 FM Lind, Ada (1655)` gives `Lind, Ada` and `1655`.
    """
    name = " ".join(cell[:400].split())
    if brackets := _IN_BRACKETS.search(name):
        name = name[: brackets.start()]
    name = _DEGREE.sub("", _TITLE.sub("", _NUMBER.sub("", name))).rstrip("* ")
    rating = re.match(r"(?i)\d{3,4}\S*|unr\S*|n/a", brackets[1]) if brackets else None
    return (name, rating[0] if rating else "") if name else (cell, "")


def given_and_family(name: str, *, family_first: bool = False) -> tuple[str, str]:
    """Split `Oliver Smith`, `Smith, Oliver` or `SMITH Oliver`. A single word is a given name."""
    before, comma, after = (part.strip() for part in name.partition(","))
    if comma and after and after.lower().rstrip(".") not in SUFFIXES:
        return " ".join(after.replace(",", " ").split()), before
    words = before.split()
    capitals = list(takewhile(lambda word: word.isupper() or word in PARTICLES, words))
    # Two capitals are as often initials, as in `TJ Lee`.
    is_a_word = any(len(word) > 2 and word.isupper() and "." not in word for word in capitals)
    if len(words) < 2:
        given, family = words, []
    elif 0 < len(capitals) < len(words) and (is_a_word or (family_first and words[0].isupper())):
        family, given = capitals, words[len(capitals) :]
    elif family_first:
        length = len(list(takewhile(lambda word: word.lower() in PARTICLES, words[:-2]))) + 1
        family, given = words[:length], words[length:]
    else:
        end = len(words) - (len(words) > 2 and words[-1].lower().rstrip(".") in SUFFIXES) - 1
        start = next(
            (at for at in range(1, end) if words[at].lower() in PARTICLES - NAMES_TOO), end
        )
        given, family = words[:start], words[start:]
    return " ".join(given), " ".join([*family, after]).strip()


def with_family_first(name: str) -> str:
    """Return a name as federations write it, such as `van Lind Jr, Ada`."""
    given, family = given_and_family(name)
    return f"{family}, {given}" if family and family.lower().rstrip(".") not in SUFFIXES else name


def is_total(text: str) -> bool:
    return _TOTAL.match(text[:200]) is not None


def is_sentence(text: str) -> bool:
    words = text[:200].split()
    return len(words) > 2 and not _JOINING_WORDS.isdisjoint(words)


def is_remark(text: str) -> bool:
    """Say whether text is a total, a title or a note, by words and signs that no name has."""
    return is_total(text) or (" " in text and _REMARK.match(text[:200]) is not None)
