"""Reads the site's settings from the environment, and names the variable when one is wrong."""

import importlib.util
import ipaddress
import os
import re
import secrets
import tempfile
import zoneinfo
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn
from urllib.parse import quote, urlsplit

import environ
import platformdirs

from chessdada.db import aliases, engines
from chessdada.ops import disk
from chessdada.players.smtp import USUAL_PORTS

BROWSERS_PUSH_HOSTS = (
    "fcm.googleapis.com",  # Chrome, and most browsers that are built on it
    "jmt17.google.com",  # Chromium
    "updates.push.services.mozilla.com",
    "*.push.apple.com",
    "*.notify.windows.com",  # Edge
)
SECURITY_BY_SCHEME = {"smtp": "none", "smtp+tls": "starttls", "smtp+ssl": "tls"}


def refuse(name: str, need: str) -> NoReturn:
    """Exit with a message that says what an environment variable needs."""
    # Django would swallow ImproperlyConfigured here, and report an unknown command instead.
    raise SystemExit(f"{name} {need}.")


def data_dir() -> Path:
    """Return the data folder, creating it if it is missing."""
    given = os.environ.get("CHESSDADA_DATA_DIR")
    folder = Path(given).expanduser() if given else platformdirs.user_data_path("chessdada", False)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        refuse("CHESSDADA_DATA_DIR", f"must be a folder; {folder} cannot be made: {error.strerror}")
    return folder.resolve()


def backup_dir(data: Path) -> Path:
    """Return the folder for the site's own backups. It is made when the first one is saved."""
    given = os.environ.get("CHESSDADA_BACKUP_DIR")
    return Path(given).expanduser().resolve() if given else data / "backups"


def secret_key(folder: Path) -> str:
    """Return the key from the environment, or else from the data folder, making it if need be."""
    if given := os.environ.get("CHESSDADA_SECRET_KEY"):
        return given
    file = folder / "secret_key"
    try:
        if not file.exists():
            _write_once(file, secrets.token_urlsafe(50))
        return file.read_text().strip()
    except OSError as error:
        refuse("CHESSDADA_DATA_DIR", f"must hold the secret key; {file}: {error.strerror}")


def replace_secret_key(folder: Path, key: str) -> None:
    """Replace the stored key in one step. A draft that a kill left is reused by the next call."""
    draft = folder / "secret_key.new"
    try:
        draft.touch(0o600)
        draft.write_text(key)
        disk.replace(draft, folder / "secret_key")
    finally:
        draft.unlink(missing_ok=True)


def _write_once(file: Path, text: str) -> None:
    """Create a private file whole. Of two processes that race, the first one's text stays."""
    descriptor, name = tempfile.mkstemp(dir=file.parent)
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "w") as stream:
            stream.write(text)
        disk.flush(draft)
        try:
            with suppress(FileExistsError):
                os.link(draft, file)
        except OSError:  # The file system has no hard links.
            draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)


def public_url() -> str:
    """Return the site's origin, such as `https://chess.example.org`, or "" if it has none."""
    given = os.environ.get("CHESSDADA_URL", "").strip().rstrip("/")
    if not given:
        return ""
    with suppress(ValueError):
        url = urlsplit(given.lower())
        if url.scheme in ("http", "https") and url.hostname and not url.path:
            usual_port = url.port == (443 if url.scheme == "https" else 80)
            return f"{url.scheme}://{url.netloc.rpartition(':')[0] if usual_port else url.netloc}"
    refuse("CHESSDADA_URL", f"must look like https://chess.example.org, not {given!r}")


def audience() -> str:
    """Return the answer for a site that has not said who it is for, or "" if there is none."""
    given = os.environ.get("CHESSDADA_AUDIENCE", "").strip().lower()
    if given not in ("", "school", "club", "public"):
        refuse("CHESSDADA_AUDIENCE", f"must be school, club or public, not {given!r}")
    return given


def time_zone() -> str:
    given = os.environ.get("CHESSDADA_TIME_ZONE") or "UTC"
    try:
        zoneinfo.ZoneInfo(given)
    except (zoneinfo.ZoneInfoNotFoundError, ValueError, OSError):
        refuse("CHESSDADA_TIME_ZONE", f"must be a zone such as Europe/Paris, not {given!r}")
    return given


def seconds(name: str, default: int) -> float:
    """Read a variable that holds a number of seconds, up to a day."""
    given = os.environ.get(name)
    if not given:
        return default
    with suppress(ValueError):
        if 0 < float(given) <= 86_400:
            return float(given)
    refuse(name, f"must be a number of seconds above 0 and up to 86400, not {given!r}")


def switch(name: str, default: bool) -> bool:
    """Read a variable that is `on` or `off`."""
    given = os.environ.get(name, "").lower()
    if given not in ("", "on", "off"):
        refuse(name, f"must be on or off, not {given!r}")
    return given == "on" if given else default


def databases(folder: Path) -> dict[str, dict[str, Any]]:
    """Return Django's `DATABASES` setting. `chessdada.db.aliases` says what each entry is for."""
    return {
        "default": database(folder),
        aliases.LIVE: _live_database(folder),
        aliases.BACKUP: {
            "ENGINE": "django.db.backends.sqlite3",
            # For a URI with no path, SQLite makes a temporary file. It is deleted when the
            # connection closes, even if the process is killed.
            "NAME": "file:",
            "OPTIONS": {"init_command": engines.THROWAWAY_PRAGMAS},
        },
    }


def _live_database(folder: Path) -> dict[str, Any]:
    """Return settings for a connection outside the pages' pool that waits 2 s at most for a lock.

    PostgreSQL also ends its transaction if this process freezes, so that the others can go on.
    """
    config: dict[str, Any] = database(folder) | {"TEST": {"MIRROR": "default"}}
    if "pool" in config["OPTIONS"]:
        del config["OPTIONS"]["pool"]
        config["TIMEOUTS"] = {"lock_timeout": "2s", "idle_in_transaction_session_timeout": "1500ms"}
    else:
        config["OPTIONS"]["timeout"] = 2
        config["OPTIONS"]["init_command"] += f"; {engines.LIVE_PRAGMAS}"
    return config


def database(folder: Path) -> dict[str, Any]:
    """Return the settings for `DATABASE_URL`, or else for a SQLite file in the data folder."""
    url = _service_url("DATABASE_URL", ("postgres", "postgresql"), "psycopg_pool")
    if not url:
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": folder / "chessdada.sqlite3",
            # Each page thread keeps its connection, since a new one must read the whole schema.
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                "init_command": engines.SITE_PRAGMAS,
                # An immediate transaction waits for the write lock at its start, where a deferred
                # one could fail halfway.
                "transaction_mode": "IMMEDIATE",
            },
        }
    from chessdada.db.postgresql.base import PooledConnection  # Its driver is optional.

    config: dict[str, Any] = environ.Env.db_url_config(url)
    if not config["NAME"]:
        refuse("DATABASE_URL", "must end with the database's name")
    options = {
        "connect_timeout": 2,
        "tcp_user_timeout": 10_000,
        "keepalives_idle": 5,
        # Short waits: a page should say soon that the database is away, and soon that it is back.
        "pool": {
            "min_size": 1,
            "max_size": 8,
            "timeout": 3,
            "reconnect_timeout": 3,
            "connection_class": PooledConnection,
        },
    }
    return {
        **config,
        "ENGINE": "chessdada.db.postgresql",
        "OPTIONS": options | config.get("OPTIONS", {}),
        "TIMEOUTS": {"lock_timeout": "5s", "idle_in_transaction_session_timeout": "30s"},
    }


def redis_url() -> str:
    return _service_url("REDIS_URL", ("redis", "rediss", "unix"), "channels_redis")


def email() -> dict[str, Any]:
    """Return Django's `EMAIL_*` settings, which are empty if the site sends no email."""
    name = "CHESSDADA_EMAIL_URL"
    # Everything up to the last @ is the login, so a password may be pasted as it is.
    given = re.sub(r"(?<=://).*(?=@)", lambda login: quote(login[0], "%:"), _text(name), count=1)
    if not (url := _checked_url(name, given, tuple(SECURITY_BY_SCHEME), "smtplib")):
        return {}
    if not public_url():
        refuse("CHESSDADA_URL", f"must be set when {name} is, for the links in emails")
    config: dict[str, Any] = environ.Env.email_url_config(url)
    if not config["EMAIL_HOST"]:
        refuse(name, "must name a mail server, as in smtp+tls://user:password@mail.example.org")
    usual_port = USUAL_PORTS[SECURITY_BY_SCHEME[urlsplit(url).scheme]]
    return config | {"EMAIL_PORT": config["EMAIL_PORT"] or usual_port}


def _text(name: str) -> str:
    return os.environ.get(name, "").strip()


def _service_url(name: str, schemes: tuple[str, ...], driver: str) -> str:
    return _checked_url(name, _text(name), schemes, driver)


def _checked_url(name: str, given: str, schemes: tuple[str, ...], driver: str) -> str:
    """Check a service's URL and that its driver is installed. Return it, or "" if it is unset.

    An error never repeats the URL, which may hold a password.
    """
    if not given:
        return ""
    try:
        url = urlsplit(given)
        _ = url.port
    except ValueError:
        escapes = "In a password, write / as %2F, # as %23 and ? as %3F"
        refuse(name, f"must be a URL with a valid host and port. {escapes}")
    if url.scheme not in schemes:
        refuse(name, f"must start with {' or '.join(f'{scheme}://' for scheme in schemes)}")
    if importlib.util.find_spec(driver) is None:
        refuse(name, 'needs more packages. In the checkout, run: pip install ".[cluster]"')
    return given


def proxies() -> list[str]:
    """Return the networks whose forwarded headers are trusted."""
    given = os.environ.get("CHESSDADA_PROXIES", "")
    try:
        return [str(ipaddress.ip_network(each)) for each in given.replace(",", " ").split()]
    except ValueError:
        refuse("CHESSDADA_PROXIES", f"must be addresses or networks with commas, not {given!r}")


def push_hosts() -> list[str]:
    """Return patterns for the push services that the site may call, each with or without a port."""
    given = os.environ.get("CHESSDADA_PUSH_HOSTS", "").strip().lower()
    if not given:
        return [f"{host}:443" for host in BROWSERS_PUSH_HOSTS]
    hosts = [] if given == "off" else given.replace(",", " ").split()
    if not all(re.fullmatch(r"(\*\.)?[a-z0-9][a-z0-9.-]*(:[0-9]+)?", host) for host in hosts):
        need = "must be off, or host names with commas, such as fcm.googleapis.com,*.push.apple.com"
        refuse("CHESSDADA_PUSH_HOSTS", f"{need}, not {given!r}")
    return hosts
