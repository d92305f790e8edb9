"""Keeps the demo and the help away from the real site. It runs before the settings are loaded."""

import os
import signal
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

SITE_VARIABLE_PREFIXES = ("CHESSDADA_", "DATABASE_URL", "REDIS_URL")
KEPT_VARIABLES = ("CHESSDADA_TIME_ZONE", "CHESSDADA_RATE_LIMITS", "CHESSDADA_DEBUG")

made: Path | None = None


@contextmanager
def temporary_site() -> Iterator[None]:
    """Point the settings at a new, empty folder, and remove it afterwards."""
    global made
    for name in list(os.environ):
        if name.startswith(SITE_VARIABLE_PREFIXES) and name not in KEPT_VARIABLES:
            del os.environ[name]
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # The default would leave the folder.
    with tempfile.TemporaryDirectory(prefix="chessdada-demo-", ignore_cleanup_errors=True) as name:
        made = Path(name).resolve()
        os.environ.update(CHESSDADA_DATA_DIR=name, DJANGO_SETTINGS_MODULE="chessdada.settings")
        yield
