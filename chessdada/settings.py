"""Django's settings. A site changes them through the environment alone (docs/settings.md)."""

from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext

from chessdada.site import environment

django_stubs_ext.monkeypatch()  # Lets generic Django classes be subscripted at run time.

DATA_DIR = environment.data_dir()
PUBLIC_URL = environment.public_url()
GRACE_SECONDS = environment.seconds("CHESSDADA_GRACE_SECONDS", 120)
LEAVE_SECONDS = environment.seconds("CHESSDADA_LEAVE_SECONDS", 10)
FIRST_MOVE_SECONDS = environment.seconds("CHESSDADA_FIRST_MOVE_SECONDS", 30)

DEBUG = environment.switch("CHESSDADA_DEBUG", False)
SECRET_KEY = environment.secret_key(DATA_DIR)
TIME_ZONE = environment.time_zone()
USE_I18N = False

# `serve` widens this when it listens beyond loopback and there is no public address.
ALLOWED_HOSTS = [".localhost", "127.0.0.1", "[::1]"]
if PUBLIC_URL:
    _host = urlsplit(PUBLIC_URL).hostname or ""
    ALLOWED_HOSTS.append(f"[{_host}]" if ":" in _host else _host)
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = PUBLIC_URL.startswith("https:")
# Over plain HTTP, as on a LAN, browsers ignore this header and log an error about it.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if SESSION_COOKIE_SECURE else None
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
CSRF_FAILURE_VIEW = "chessdada.site.errors.stale_form"
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],  # Chessground's pieces are data URLs.
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}

# Ours come first, so that their commands and templates replace Django's.
INSTALLED_APPS = [
    "chessdada.live",
    "chessdada.players",
    "games",
    "ratings",
    "lobby",
    "chessdada.site",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "chessdada.players.middleware.remember_browser",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]

ROOT_URLCONF = "chessdada.urls"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

DATABASES: dict[str, dict[str, Any]] = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "chessdada.sqlite3",
        "OPTIONS": {
            # FULL makes a commit outlast a power cut. An immediate transaction waits for the
            # write lock at its start, where a deferred one could fail halfway.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            "transaction_mode": "IMMEDIATE",
        },
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "players.Player"
LOGIN_URL = "sign-in"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]

STATIC_URL = "/static/"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "chessdada.site.assets.VersionedStorage"},
}
STATIC_ROOT = DATA_DIR / "static"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "django.security": {"level": "CRITICAL"},  # A stranger's bad request is no fault of ours.
        **{app: {"level": "INFO"} for app in ("chessdada", "games", "lobby", "ratings")},
    },
}
