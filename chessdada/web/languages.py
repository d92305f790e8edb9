"""Finds which of the site's languages a browser asks for, and sorts as a language does."""

import unicodedata
from functools import lru_cache
from typing import Any

from anyascii import anyascii
from django.conf import settings
from django.http import QueryDict
from django.utils.translation import get_language
from django.utils.translation.trans_real import parse_accept_lang_header


def is_offered(code: str) -> bool:
    return any(code == offered for offered, _ in settings.LANGUAGES)


@lru_cache(maxsize=500)
def accepted(header: str) -> str:
    """Return the best language for an `Accept-Language` header, or an empty text if none fits."""
    wanted = (tag for tag, quality in parse_accept_lang_header(header) if quality)
    codes = (code for tag in wanted for code in (tag, tag.partition("-")[0]))
    return next(filter(is_offered, codes), "")


def in_alphabetical_order(text: object) -> str:
    """Return a key for sorting, in which case and accents do not count. Spanish has ñ after n."""
    letters = unicodedata.normalize("NFC", str(text)).lower()
    if get_language() == "es":
        letters = letters.replace("ñ", "n~")
    return anyascii(letters).lower()


def of_scope(scope: dict[str, Any]) -> str:
    """Return the language for a socket, or for an answer that cannot wait for the database.

    A page passes its own language in its socket's address, so that the two agree.
    """
    asked = QueryDict(scope["query_string"][:100]).get("language", "")
    header = dict(scope["headers"]).get(b"accept-language", b"").decode("latin-1")
    return asked if is_offered(asked) else accepted(header) or settings.SITE_LANGUAGE
