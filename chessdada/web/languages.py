"""Finds which of the site's languages a browser asks for."""

from functools import lru_cache
from typing import Any

from django.conf import settings
from django.http import QueryDict
from django.utils.translation.trans_real import parse_accept_lang_header


def is_offered(code: str) -> bool:
    return any(code == offered for offered, _ in settings.LANGUAGES)


@lru_cache(maxsize=500)
def accepted(header: str) -> str:
    """Return the best language for an `Accept-Language` header, or an empty text if none fits."""
    wanted = (tag for tag, quality in parse_accept_lang_header(header) if quality)
    codes = (code for tag in wanted for code in (tag, tag.partition("-")[0]))
    return next(filter(is_offered, codes), "")


def of_scope(scope: dict[str, Any]) -> str:
    """Return the language for a socket, or for an answer that cannot wait for the database.

    A page passes its own language in its socket's address, so that the two agree.
    """
    asked = QueryDict(scope["query_string"][:100]).get("language", "")
    header = dict(scope["headers"]).get(b"accept-language", b"").decode("latin-1")
    return asked if is_offered(asked) else accepted(header) or settings.SITE_LANGUAGE
