"""Checks a person's full name, and reduces it to what its spellings share."""

import re
import unicodedata

from anyascii import anyascii

from chessdada.db.text import storable
from chessdada.refusal import BadMessage
from chessdada.web.one_line import UNPRINTABLE
from chessdada.words import gettext

MAX_LENGTH = 100

# Latin letters and their accents, and punctuation.
_LATIN = re.compile("[\x80-\u036f\u1e00-\u1eff\u2000-\u206f]+")


def checked(text: str, field: str = "full_name") -> str:
    """Return a name on one line and with single spaces, or refuse it."""
    name = " ".join(text.split())
    if len(name) > 2 * MAX_LENGTH or len(name := unicodedata.normalize("NFC", name)) > MAX_LENGTH:
        raise BadMessage(
            gettext("The name is longer than %(max_length)s characters.", max_length=MAX_LENGTH),
            field,
        )
    if not storable(name) or UNPRINTABLE.search(name):
        raise BadMessage(gettext("The name contains a character that cannot be used."), field)
    return name


def folded(name: str) -> str:
    """Return a name's words in small Latin letters, so that `Łucja O'Neil` gives `lucja oneil`."""
    return " ".join(re.findall(r"[a-z0-9]+", anyascii(name).lower().replace("'", "")))


def in_any_order(name: str) -> str:
    """Return what `Zoë Smith` and `SMITH, Zoe` share.

    Other scripts are not transliterated, since different names in them can sound alike.
    """
    plain = _LATIN.sub(lambda letters: anyascii(letters[0]), unicodedata.normalize("NFC", name))
    return " ".join(sorted(re.findall(r"[^\s,.-]+", plain.casefold().replace("'", ""))))
