"""Compiles the catalogues of translations, so that nobody needs GNU gettext to run a site.

A wheel build runs this file before Django is installed.
"""

import os
from pathlib import Path

import polib

LOCALE = Path(__file__).resolve().parents[1] / "locale"


def compile_changed() -> None:
    """Compile each `.po` file that is newer than its `.mo`. A wheel has only the `.mo` files."""
    for source in LOCALE.glob("*/LC_MESSAGES/*.po"):
        compiled = source.with_suffix(".mo")
        if not compiled.exists() or compiled.stat().st_mtime < source.stat().st_mtime:
            draft = source.with_suffix(f".{os.getpid()}")  # Another process may be reading.
            polib.pofile(str(source)).save_as_mofile(str(draft))
            draft.replace(compiled)


if __name__ == "__main__":
    compile_changed()
