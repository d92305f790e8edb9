"""Translates text for people, with Django's catalogues. docs/languages.md has the rules.

A request's thread has its reader's language active. The event loop, the database threads and
commands always have English, since they work for no single reader. So these functions return a
`Phrase`, which remembers what it was made from, and `restated` translates it again once its reader
is known.

The rules and the calculators also work where Django has not been set up, and then speak English.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime
from functools import cache, lru_cache
from typing import Any, NamedTuple, cast

import msgspec
from django.apps import apps
from django.conf import settings
from django.utils import formats, timezone, translation
from django.utils.functional import Promise, lazy
from django.utils.translation import trans_null
from django_stubs_ext import StrOrPromise

# Text that may not have been translated yet, as in a module's constant. `str` translates it.
Text = StrOrPromise


class Source(NamedTuple):
    """A message in English, with the values of its placeholders."""

    message: str
    values: dict[str, Any]
    plural: str = ""  # If there is one, the value `count` chooses between the two.
    context: str = ""


class Phrase(str):
    """Text in the language that was active when it was made."""

    source: Source
    language: str | None  # It is None if the text has a time, which also depends on a time zone.

    def __str__(self) -> str:
        return self  # Lazy text calls this, and would otherwise lose the source.


@dataclass(frozen=True)
class Number:
    """A number that is rounded, and written with the separators of its reader's language."""

    value: float
    decimals: int = 0
    signed: bool = False  # whether a positive one has a plus

    def __str__(self) -> str:
        digits = f"{abs(self.value):,.{self.decimals}f}"
        if apps.ready and not digits.isdigit():
            digits = digits.translate(_separators(translation.get_language()))
        rounded = round(self.value, self.decimals)
        return ("−" if rounded < 0 else "+" if self.signed and rounded else "") + digits


def gettext(message: str, /, **values: object) -> str:
    """Translate a message and fill in its `%(name)s` placeholders. Write `%%` for a per cent sign.

    Dates, times and fractional numbers among the values are written as a template would write them.
    """
    return _phrase(Source(message, values))


def ngettext(singular: str, plural: str, count: int, /, **values: object) -> str:
    """Translate a message that depends on a number, which is the placeholder `%(count)s`."""
    return _phrase(Source(singular, {"count": count, **values}, plural))


def pgettext(context: str, message: str, /, **values: object) -> str:
    """Translate a message that has several meanings in English, such as “Draw”."""
    return _phrase(Source(message, values, context=context))


def gettext_lazy(message: str, /, **values: object) -> Text:
    """Do what `gettext` does each time that the text is used. This is for constants."""
    return cast(Text, _lazy_phrase(Source(message, values)))


def pgettext_lazy(context: str, message: str, /, **values: object) -> Text:
    return cast(Text, _lazy_phrase(Source(message, values, context=context)))


def gettext_noop(message: str) -> Source:
    """Mark a message for a table, from which `filled` takes it once its values are known."""
    return Source(message, {})


def ngettext_noop(singular: str, plural: str) -> Source:
    return Source(singular, {}, plural)


def filled(source: Source, values: dict[str, Any]) -> str:
    return _phrase(source._replace(values=values))


def joined(parts: Iterable[object], separator: str = " ") -> str:
    """Join whole sentences, or the items of a list, and leave out any that are empty."""
    values = {str(n): part for n, part in enumerate(parts) if part != ""}
    return _phrase(Source(separator.join(f"%({n})s" for n in values), values))


def and_list(items: Iterable[object]) -> str:
    """Return a list such as “Ann, Bob and Cem”."""
    *others, last = list(items) or [""]
    if not others:
        return joined([last])
    return gettext("%(others)s and %(last)s", others=joined(others, ", "), last=last)


def or_list(items: Iterable[object]) -> str:
    """Return a list such as “CSV, Excel or PGN”."""
    *others, last = items
    if not others:
        return joined([last])
    return gettext("%(others)s or %(last)s", others=joined(others, ", "), last=last)


def percentage(share: float) -> str:
    """Return a share of 1 as a whole percentage, such as “64%”."""
    return gettext("%(number)s%%", number=round(share * 100))


def decimal_mark() -> str:
    return _separators(translation.get_language())[ord(".")] if apps.ready else "."


def site_language() -> str:
    return settings.SITE_LANGUAGE if apps.ready else "en"


def restated(text: Text) -> str:
    """Return text in the language that is active now. Text that is not a phrase stays as it is."""
    return str(_written(text, _active_language()))


def fixed(text: Text) -> str:
    """Return text in the active language, as a plain string that is not translated again."""
    return str.__str__(restated(text))


def in_english(text: Text) -> str:
    """Return a phrase in English, as it is stored or given to a program."""
    if _active_language() == settings.LANGUAGE_CODE:
        return fixed(text)
    with translation.override(settings.LANGUAGE_CODE):
        return fixed(text)


def translated(english: str) -> str:
    """Translate stored English text, if it is one of our messages and has no placeholders."""
    return _phrase(Source(english.replace("%", "%%"), {}))


def to_json(text: object) -> Any:
    """Return a phrase in a form that can be stored, and `from_json` can translate later."""
    if isinstance(text, date):
        return {"day": text.isoformat()}
    if isinstance(text, int | float) or not isinstance(text := str(text), Phrase):
        return text
    values = {name: to_json(value) for name, value in text.source.values.items()}
    return list(text.source._replace(values=values))


def from_json(stored: Any) -> Any:
    """Return the phrase that `to_json` was given, in the active language."""
    if isinstance(stored, dict):
        return date.fromisoformat(stored["day"])
    if not isinstance(stored, list):
        return stored
    source = Source(*stored)
    values = {name: from_json(value) for name, value in source.values.items()}
    return _phrase(source._replace(values=values))


def _plain(text: object) -> str:
    if not isinstance(text, Phrase | Promise):
        raise NotImplementedError(f"{type(text)} cannot be written as JSON.")
    return fixed(cast(Text, text))


# This writes JSON with every phrase in the active language.
json_encoder = msgspec.json.Encoder(enc_hook=_plain)


def to_builtins(value: object) -> Any:
    """Return what `json_encoder` would write, as dictionaries and lists."""
    return msgspec.to_builtins(value, enc_hook=_plain)


def _active_language() -> str | None:
    return translation.get_language() if apps.ready else None


def _phrase(source: Source, language: str | None = None) -> str:
    """`language` is the active one, for a caller who has already looked it up."""
    message, values, plural, context = source
    language = language or _active_language()
    template = _template(language, message, context, plural, values["count"] if plural else 0)
    written = {name: _written(value, language) for name, value in values.items()}
    if plural:
        written["count"] = str(Number(values["count"]))
    phrase = Phrase(template % written)
    phrase.source = source
    phrase.language = None if any(map(_has_a_time, values.values())) else language
    return phrase


@lru_cache(8192)
def _template(language: str | None, message: str, context: str, plural: str, count: int) -> str:
    catalogue = translation if language else trans_null
    if plural:
        return str(catalogue.ngettext(message, plural, count))
    return str(catalogue.pgettext(context, message) if context else catalogue.gettext(message))


@cache
def _separators(language: str) -> dict[int, str]:
    names = {",": "THOUSAND_SEPARATOR", ".": "DECIMAL_SEPARATOR"}
    return {ord(english): formats.get_format(name, language) for english, name in names.items()}


def _has_a_time(value: object) -> bool:
    return value.language is None if isinstance(value, Phrase) else isinstance(value, datetime)


def _written(value: Any, language: str | None) -> object:
    if isinstance(value, Phrase):
        return value if language and value.language == language else _phrase(value.source, language)
    if isinstance(value, str | int | Promise) or not apps.ready:
        return value
    return formats.localize(timezone.localtime(value) if isinstance(value, datetime) else value)


_lazy_phrase = lazy(_phrase, str)
