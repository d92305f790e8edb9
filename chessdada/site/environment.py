"""Reads the site's settings from the environment, and names the variable when one is wrong."""

import os
import secrets
import tempfile
import zoneinfo
from contextlib import suppress
from pathlib import Path
from typing import NoReturn
from urllib.parse import urlsplit

import platformdirs


def refuse(name: str, need: str) -> NoReturn:
    # Django would swallow ImproperlyConfigured here, and report an unknown command instead.
    raise SystemExit(f"{name} {need}.")


def data_dir() -> Path:
    given = os.environ.get("CHESSDADA_DATA_DIR")
    folder = Path(given).expanduser() if given else platformdirs.user_data_path("chessdada", False)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        refuse("CHESSDADA_DATA_DIR", f"must be a folder; {folder} cannot be made: {error.strerror}")
    return folder.resolve()


def secret_key(folder: Path) -> str:
    if given := os.environ.get("CHESSDADA_SECRET_KEY"):
        return given
    file = folder / "secret_key"
    try:
        if not file.exists():
            _write_once(file, secrets.token_urlsafe(50))
        return file.read_text().strip()
    except OSError as error:
        refuse("CHESSDADA_DATA_DIR", f"must hold the secret key; {file}: {error.strerror}")


def _write_once(file: Path, text: str) -> None:
    """Create a private file whole. Of two processes that race, the first one's text stays."""
    descriptor, name = tempfile.mkstemp(dir=file.parent)
    draft = Path(name)
    with os.fdopen(descriptor, "w") as stream:
        stream.write(text)
    try:
        with suppress(FileExistsError):
            os.link(draft, file)
    except OSError:  # The file system has no hard links.
        draft.replace(file)
    draft.unlink(missing_ok=True)


def public_url() -> str:
    """The site's origin, such as `https://chess.example.org`, or "" if it has none."""
    given = os.environ.get("CHESSDADA_URL", "").strip().rstrip("/")
    if not given:
        return ""
    with suppress(ValueError):
        url = urlsplit(given.lower())
        if url.scheme in ("http", "https") and url.hostname and not url.path:
            usual_port = url.port == (443 if url.scheme == "https" else 80)
            return f"{url.scheme}://{url.netloc.rpartition(':')[0] if usual_port else url.netloc}"
    refuse("CHESSDADA_URL", f"must look like https://chess.example.org, not {given!r}")


def time_zone() -> str:
    given = os.environ.get("CHESSDADA_TIME_ZONE") or "UTC"
    try:
        zoneinfo.ZoneInfo(given)
    except (zoneinfo.ZoneInfoNotFoundError, ValueError, OSError):
        refuse("CHESSDADA_TIME_ZONE", f"must be a zone such as Europe/Paris, not {given!r}")
    return given


def seconds(name: str, default: int) -> float:
    given = os.environ.get(name)
    if not given:
        return default
    with suppress(ValueError):
        if 0 < float(given) <= 86_400:
            return float(given)
    refuse(name, f"must be a number of seconds above 0 and up to 86400, not {given!r}")


def switch(name: str, default: bool) -> bool:
    given = os.environ.get(name, "").lower()
    if given not in ("", "on", "off"):
        refuse(name, f"must be on or off, not {given!r}")
    return given == "on" if given else default
