"""Writes the printable page of slips that `import_players` makes, before it makes any account."""

import html
import os
import re
from collections.abc import Sequence
from pathlib import Path

from django.conf import settings
from django.template.loader import render_to_string
from django.utils import translation

from chessdada.club import slips
from chessdada.club.slips import Slip
from chessdada.players.models import Club

STYLES = Path(__file__).parent / "static" / "club" / "slips.css"
_END = "</html>\n"


def write(path: Path, made: Sequence[Slip], roster: str) -> None:
    """Put a page on the disk that only its owner can read. `roster` is the list's fingerprint.

    This replaces only a file that is empty or is a page of this roster that was cut short.
    """
    sheets = slips.as_html(made, settings.PUBLIC_URL)
    context = {"club": Club.current(), "css": STYLES.read_text("utf-8"), "roster": roster}
    with translation.override(settings.SITE_LANGUAGE):
        page = render_to_string("club/slips_file.html", context | {"sheets": sheets})
    if path.is_file():
        text = _read(path)
        if not text or (roster in text and not text.endswith(_END)):
            path.unlink()
    descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
    try:
        with os.fdopen(descriptor, "w", encoding="utf-8") as file:
            file.write(page)
            file.flush()
            os.fsync(descriptor)
    except BaseException:
        path.unlink()
        raise


def passwords_in(path: Path, roster: str) -> dict[str, str]:
    """Return the passwords, by handle, of a whole page that was written for this roster."""
    text = _read(path) if path.is_file() else ""
    if roster not in text or not text.endswith(_END):
        return {}
    words = [html.unescape(each) for each in re.findall("<samp>(.+?)</samp>", text)]
    return dict(zip(words[::2], words[1::2], strict=False))


def _read(path: Path) -> str:
    return path.read_text("utf-8", errors="replace")
