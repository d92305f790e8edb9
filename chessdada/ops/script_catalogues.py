"""Writes each language's `djangojs` catalogue as a script, which `web/words.js` reads.

They are collected with the static files, so they are compressed, cached and versioned like those.
"""

import json

from django.conf import settings
from django.utils.translation.trans_real import DjangoTranslation
from django.views.i18n import JavaScriptCatalog


def scripts() -> dict[str, bytes]:
    """Return the script for each of the site's languages, by its name among the static files."""
    return {f"catalogues/{code}.js": _script(code).encode() for code, _ in settings.LANGUAGES}


def _script(language: str) -> str:
    reader = JavaScriptCatalog()
    # Naming the folders leaves out the messages of Django's admin, which has its own catalogue.
    folders = [str(folder) for folder in settings.LOCALE_PATHS]
    reader.translation = DjangoTranslation(language, domain="djangojs", localedirs=folders)
    messages = json.dumps(
        reader.get_catalog(), ensure_ascii=False, separators=(",", ":"), sort_keys=True
    )
    plural = reader.get_plural() or "n != 1"  # It is an expression in C, and in JavaScript too.
    return f'globalThis.catalogue={{language:"{language}",plural:n=>{plural},messages:{messages}}};'
