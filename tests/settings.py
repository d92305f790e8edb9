"""The site's own settings, on a throwaway data folder."""

import atexit
import os
import shutil
import tempfile

for name in [name for name in os.environ if name.startswith("CHESSDADA_")]:
    del os.environ[name]
for name in ("DATABASE_URL", "REDIS_URL"):
    os.environ.pop(name, None)
if os.environ.get("TEST_DATABASE") == "postgresql":
    # The tests start a server of their own, and put its port here.
    os.environ["DATABASE_URL"] = "postgresql://postgres@127.0.0.1:1/chessdada"
os.environ["CHESSDADA_RATE_LIMITS"] = "off"  # The tests of the limits turn them on.
os.environ["CHESSDADA_STOCKFISH"] = "off"  # The tests of reviews turn them on.
os.environ["CHESSDADA_PUSH_HOSTS"] = "127.0.0.1"  # No test may reach a real push service.
os.environ["CHESSDADA_DATA_DIR"] = folder = tempfile.mkdtemp(prefix="chessdada-tests-")
atexit.register(shutil.rmtree, folder, ignore_errors=True)

from chessdada.db import aliases  # noqa: E402
from chessdada.settings import *  # noqa: E402, F403
from chessdada.settings import DATA_DIR, DATABASES  # noqa: E402

if "DATABASE_URL" not in os.environ:
    # A file, since the server's threads each have a connection of their own.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    for alias in ("default", aliases.LIVE):  # No test cuts the power.
        DATABASES[alias]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
