"""Reads and writes the fractions in which points and shares are given."""

import re
import unicodedata
from fractions import Fraction

from chessdada.words import decimal_mark

MAX_DENOMINATOR = 100
_SIGNS = {
    Fraction(unicodedata.numeric(sign)).limit_denominator(MAX_DENOMINATOR): sign
    for sign in "½⅓⅔¼¾⅙⅚"
}


def written(value: float | Fraction) -> str:
    """Write points as players do: 0, ½, 3½, 41⅔. Any other fraction gets up to two decimals."""
    whole, part = divmod(Fraction(value).limit_denominator(10 * MAX_DENOMINATOR), 1)
    if part in _SIGNS:
        return f"{whole or ''}{_SIGNS[Fraction(part)]}"
    return in_decimals(value).replace(".", decimal_mark())


def in_decimals(value: float | Fraction, places: int = 2) -> str:
    """Write points without trailing zeros, such as `10`, `3.5` or `65.33`."""
    return f"{float(value):.{places}f}".rstrip("0").rstrip(".")


def share(given: float | str) -> Fraction | None:
    """Read a share from 0 to 1, such as `1/3`, `⅓` or 0.333, or return None if it is not one."""
    text = f"{given:f}" if isinstance(given, float) else unicodedata.normalize("NFKC", str(given))
    text = text.replace("\N{FRACTION SLASH}", "/").replace(",", ".").replace(" ", "")
    if not re.fullmatch(r"[0-9]{1,3}(/[1-9][0-9]{0,2})?|[0-9]?\.[0-9]{1,20}", text):
        return None
    found = Fraction(text).limit_denominator(MAX_DENOMINATOR)
    return found if found <= 1 else None
