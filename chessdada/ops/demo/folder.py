"""Keeps the demo away from the real site. This runs before Django's settings are loaded."""

import os
import signal
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

OF_THE_REAL_SITE = ("CHESSDADA_", "DATABASE_URL", "REDIS_URL")
HARMLESS = ("CHESSDADA_TIME_ZONE", "CHESSDADA_RATE_LIMITS", "CHESSDADA_DEBUG")

made: Path | None = None


@contextmanager
def of_its_own() -> Iterator[None]:
    """Point the settings at a new, empty folder, and remove it afterwards."""
    global made
    for name in list(os.environ):
        if name.startswith(OF_THE_REAL_SITE) and name not in HARMLESS:
            del os.environ[name]
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # The default would leave the folder.
    with tempfile.TemporaryDirectory(prefix="chessdada-demo-", ignore_cleanup_errors=True) as name:
        made = Path(name).resolve()
        os.environ.update(CHESSDADA_DATA_DIR=name, DJANGO_SETTINGS_MODULE="chessdada.settings")
        yield
