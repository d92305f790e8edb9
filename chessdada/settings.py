"""Django's settings. A site changes them through the environment (docs/settings.md)."""

import os
from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext

from chessdada.ops import environment, logs
from chessdada.site.help import source as manual

django_stubs_ext.monkeypatch()  # Lets generic Django classes be subscripted at run time.

DATA_DIR = environment.data_dir()
BACKUP_DIR = environment.backup_dir(DATA_DIR)
PUBLIC_URL = environment.public_url()
REDIS_URL = environment.redis_url()
PROXIES = environment.proxies()
AUDIENCE = environment.audience()
PUSH_HOSTS = environment.push_hosts()
METRICS_TOKEN = os.environ.get("CHESSDADA_METRICS_TOKEN", "")
RATE_LIMITS = environment.switch("CHESSDADA_RATE_LIMITS", True)
STOCKFISH = os.environ.get("CHESSDADA_STOCKFISH", "")
GRACE_SECONDS = environment.seconds("CHESSDADA_GRACE_SECONDS", 120)
LEAVE_SECONDS = environment.seconds("CHESSDADA_LEAVE_SECONDS", 10)
FIRST_MOVE_SECONDS = environment.seconds("CHESSDADA_FIRST_MOVE_SECONDS", 30)

DEBUG = environment.switch("CHESSDADA_DEBUG", False)
SECRET_KEY = environment.secret_key(DATA_DIR)
# Unless the environment fixes them, `players.site_settings.in_force` replaces the time zone, the
# site's language and the mail server with those that an admin has stored.
TIME_ZONE = environment.time_zone()
TIME_ZONE_IS_FIXED = bool(os.environ.get("CHESSDADA_TIME_ZONE"))
# Each language has its own name for itself. docs/languages.md says how to add one.
LANGUAGES = [
    ("en", "English"),
    ("de", "Deutsch"),
    ("es", "Español"),
    ("fr", "Français"),
    ("nl", "Nederlands"),
]
LANGUAGE_CODE = "en"  # for the log, the commands and whatever programs read
SITE_LANGUAGE = "en"  # for people whose own is not known
LOCALE_PATHS = [Path(__file__).resolve().parent / "locale"]
FORMAT_MODULE_PATH = "chessdada.site.formats"

_host = urlsplit(PUBLIC_URL).hostname or "localhost"
# `serve` widens this when it listens beyond loopback and there is no public address.
ALLOWED_HOSTS = [".localhost", "127.0.0.1", "[::1]"]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(f"[{_host}]" if ":" in _host else _host)
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = PUBLIC_URL.startswith("https:")
SECURE_HSTS_SECONDS = 180 * 24 * 60 * 60 if SECURE_SSL_REDIRECT else 0
# These two ask for HSTS on subdomains and in browsers' preload lists. Both would bind a club's
# other sites, which is not a chess server's decision.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
# Over plain HTTP, as on a LAN, browsers ignore this header and log an error about it.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if SESSION_COOKIE_SECURE else None
SESSION_ENGINE = "chessdada.players.sign_in.sessions"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
CSRF_FAILURE_VIEW = "chessdada.site.errors.stale_form"
# Only an organiser's upload may be this large. A preview's form carries the whole file again, with
# two fields for each member. `chessdada.live.http.requests` keeps any other request to 64 KiB.
DATA_UPLOAD_MAX_MEMORY_SIZE = FILE_UPLOAD_MAX_MEMORY_SIZE = 12 * 1024 * 1024
DATA_UPLOAD_MAX_NUMBER_FIELDS = 12_000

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
    "chessdada",
    "chessdada.web",
    "chessdada.live",
    "chessdada.players",
    "chessdada.emails",
    "chessdada.notifications",
    "games",
    "games.practice",
    "ratings",
    "lobby",
    "lobby.daily",
    "lobby.tournaments",
    "lobby.series",
    "chessdada.fair_play",
    "chessdada.site",
    "chessdada.club",
    "chessdada.ops",
    "axes",
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]

MIDDLEWARE = [
    "chessdada.ops.metrics.under_any_host_name",
    "chessdada.ops.proxies.note_unheeded_header",
    "django.middleware.security.SecurityMiddleware",
    "csp.middleware.CSPMiddleware",
    "chessdada.api.errors_as_json",
    "chessdada.web.time_zones.in_the_viewers_zone",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "chessdada.players.sign_in.sessions.remember_browser",
    "chessdada.players.pages.language.in_the_viewers_language",
    "chessdada.site.closed_site.ClosedSiteMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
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
                "chessdada.players.preferences.for_pages",
                "chessdada.players.groups.visibility.for_pages",
            ],
            "builtins": ["django.templatetags.i18n", "chessdada.web.constant_tags"],
        },
    }
]

DATABASES = environment.databases(DATA_DIR)
CHANNEL_LAYERS: dict[str, dict[str, object]] = {
    "default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}
}
if REDIS_URL:
    # The other Redis layer times out when it is idle, and stores messages that we would not want.
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {
            "hosts": [{"address": REDIS_URL, "health_check_interval": 5}],
            "prefix": f"chessdada:{DATABASES['default']['NAME']}",
        },
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "players.Player"
LOGIN_URL = "sign-in"
PASSWORD_HASHERS = [
    "chessdada.players.sign_in.hashers.Argon2PasswordHasher",
    "chessdada.players.sign_in.hashers.PBKDF2PasswordHasher",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]

# Failures count against a name and an address together. By address alone, one pupil could lock
# out a school; by name alone, anyone could lock out anyone.
AXES_ENABLED = RATE_LIMITS
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_USERNAME_CALLABLE = "chessdada.players.sign_in.limits.name_tried"
AXES_CLIENT_IP_CALLABLE = "chessdada.players.sign_in.limits.address"
AXES_LOCKOUT_CALLABLE = "chessdada.site.errors.locked_out"
AXES_SENSITIVE_PARAMETERS = ["password", "csrfmiddlewaretoken"]
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False  # `site.admin.sign_ins` shows the one table of it that is used.

STATIC_URL = "/static/"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "chessdada.ops.assets.VersionedStorage"},
}
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [manual.IMAGES]

_email = environment.email()
globals().update(_email)
EMAIL_BACKEND = "chessdada.players.mail.EmailBackend"
SENDS_EMAIL = MAIL_SERVER_IS_FIXED = bool(_email)
STORED_URL = ""  # for the links in emails, if there is no `PUBLIC_URL`
EMAIL_TIMEOUT = 10
FIXED_SENDER = os.environ.get("CHESSDADA_EMAIL_FROM", "")
DEFAULT_FROM_EMAIL = FIXED_SENDER or f"chessdada@{_host}"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s [%(process)d] %(message)s"}},
    "handlers": {
        "console": {
            "class": "logging.StreamHandler",
            "formatter": "plain",
            "filters": [logs.should_log],
        }
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        # These would report strangers' bad requests, and each attempt to reach the database or
        # Redis. The process reports the loss of either once.
        **{
            noisy: {"level": "CRITICAL"}
            for noisy in ("axes", "channels_redis", "django.security", "psycopg")
        },
        **{app: {"level": "INFO"} for app in ("chessdada", "games", "lobby", "ratings")},
    },
}
