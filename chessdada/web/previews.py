"""Ties a confirmation to the preview that an admin saw.

A preview's form carries the `fingerprint` of what it shows, by including `admin/previewed.html`.
The view that is confirmed works that out again and calls `check`. If this raises `Outdated`, the
view changes nothing and shows the new preview.
"""

import hashlib

from django.http import HttpRequest

from chessdada.refusal import BadMessage
from chessdada.words import gettext


class Outdated(BadMessage):
    """What would be done is no longer what was previewed."""

    def __init__(self) -> None:
        super().__init__(
            gettext(
                "This is no longer what you previewed, so nothing was changed. Check the new "
                "preview, and confirm again."
            )
        )


def fingerprint(shown: object) -> str:
    """Return a digest of what a preview shows. Its `repr` must hold all that matters."""
    return hashlib.sha256(repr(shown).encode()).hexdigest()


def posted(request: HttpRequest) -> str:
    """Return the fingerprint that came with a confirmation."""
    return request.POST.get("previewed", "")


def check(previewed: str | None, shown: object) -> None:
    """Raise `Outdated` unless a preview showed this. A caller without a preview passes None."""
    if previewed not in (None, fingerprint(shown)):
        raise Outdated()
