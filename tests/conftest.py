import importlib
import logging
import shutil

import pytest
from django import conf
from django.apps import apps
from django.core.cache import cache
from django.core.signals import setting_changed
from django.db import connection, connections

from chessdada.db import aliases
from chessdada.notifications.push import keys
from chessdada.ops import catalogues, logs
from chessdada.players.models import Player
from tests.fair_play.league import STOCKFISH
from tests.harness import lengths, permissions
from tests.harness.clients import PASSWORD, submit
from tests.harness.push import PushService
from tests.harness.served import Served
from tests.harness.services import Postgres, do_without
from tests.harness.site import Site

SITE_DATABASES = ["default", aliases.LIVE]
NEWLY_MIGRATED = conf.settings.DATA_DIR / "newly-migrated.sqlite3"
LONG_SHARES = 32  # One share must fit into two minutes of CI.


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="Run the long checks whole, not a sample.")
    parser.addoption(
        "--long-share", metavar="COMMIT", help="Run the share of the long tests that a hash picks."
    )


def pytest_configure():
    catalogues.compile_changed()


def pytest_collection_modifyitems(config, items):
    """Skip the long tests, apart from those that `--full` or `--long-share` asks for."""
    if config.getoption("--full"):
        return
    commit = config.getoption("--long-share")
    share = int(commit, 16) % LONG_SHARES if commit else None
    long_tests = [item for item in items if item.get_closest_marker("long")]
    for place, item in enumerate(sorted(long_tests, key=lambda item: item.nodeid)):
        if place % LONG_SHARES != share:
            item.add_marker(pytest.mark.skip(reason="It is long, and runs with --full."))


def pytest_itemcollected(item):
    """Give a test that commits both database aliases."""
    if "transactional_db" in item.fixturenames:
        item.add_marker(pytest.mark.django_db(transaction=True, databases=SITE_DATABASES))


@pytest.fixture
def full(request):
    return request.config.getoption("--full")


class Errors(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.logged = []
        self.addFilter(logs.should_log)

    def emit(self, record):
        self.logged.append(self.format(record))


@pytest.fixture
def errors():
    """What the server logs as errors. A test that expects some takes them out of this list."""
    handler = Errors()
    logging.getLogger().addHandler(handler)
    yield handler.logged
    logging.getLogger().removeHandler(handler)
    assert handler.logged == []


@pytest.fixture
def site(transactional_db, errors):
    # Emptying the database after a test also removes the rooms that a migration made.
    importlib.import_module("lobby.migrations.0002_first_rooms").add_rooms(
        apps, connection.schema_editor()
    )
    cache.clear()
    site = Site()
    site.start()
    yield site
    site.stop()
    site.close_clients()


@pytest.fixture(scope="session")
def postgres():
    """A server for tests that leave it running."""
    with Postgres() as server:
        yield server


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request):
    if connection.vendor == "postgresql":
        for alias in SITE_DATABASES:
            connections[alias].settings_dict["PORT"] = request.getfixturevalue("postgres").port


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock():
        permissions.keep()
        if connection.vendor == "sqlite":
            with connection.cursor() as cursor:
                cursor.execute("VACUUM INTO %s", [str(NEWLY_MIGRATED)])
            lengths.enforce()


@pytest.fixture
def served(tmp_path, request):
    """Makes sites that run as processes. Those of one test share a data folder and a database."""
    made, database = [], ""
    if connection.vendor == "postgresql":
        database = request.getfixturevalue("postgres").new_database()

    def make(**options):
        made.append(Served(tmp_path, **{"DATABASE_URL": database, **options}))
        return made[-1]

    yield make
    for site in made:
        site.kill()
        site.close_clients()
    for site in made:
        log = site.log.read_text() if site.log.exists() else ""
        assert "Traceback" not in log, log[log.find("Traceback") - 200 :][:6000]


@pytest.fixture
def migrated(served, django_db_setup):
    """Like `served`, but the site's database is ready. On SQLite, copying one saves seconds."""

    def make(**options):
        site = served(**options)
        if connection.vendor == "sqlite":
            (data := site.folder / "data").mkdir(mode=0o700)
            shutil.copy(NEWLY_MIGRATED, data / "chessdada.sqlite3")
        else:
            site.run("migrate").check_returncode()
        return site

    return make


@pytest.fixture
def settings():
    """Changes settings in place.

    Django's own override swaps the whole object, and meanwhile a server's threads find none.
    """

    def change(name, value, entering):
        setattr(conf.settings, name, value)
        setting_changed.send(conf.UserSettingsHolder, setting=name, value=value, enter=entering)

    class Settings:
        def __getattr__(self, name):
            return getattr(conf.settings, name)

        def __setattr__(self, name, value):
            before.setdefault(name, getattr(conf.settings, name))
            change(name, value, entering=True)

    before = {}
    yield Settings()
    for name, value in before.items():
        change(name, value, entering=False)


@pytest.fixture
def limits_on(settings):
    settings.RATE_LIMITS = settings.AXES_ENABLED = True


@pytest.fixture
def admin(site):
    """An HTTP client that is signed in to the admin as a superuser."""
    Player.objects.create_superuser("admin", PASSWORD)
    with site.browser() as browser:
        submit(browser, "/admin/login/", username="admin", password=PASSWORD)
        yield browser


@pytest.fixture
def stockfish(settings):
    """Turns the reviews of games on."""
    if STOCKFISH is None:
        do_without("Stockfish is not installed.")
    settings.STOCKFISH = ""


@pytest.fixture
def push(site, settings, monkeypatch, tmp_path):
    """A push service on loopback, which is the only one that the site may call."""
    with PushService(tmp_path, keys.public_key()) as service:
        monkeypatch.setenv("SSL_CERT_FILE", str(service.certificate))
        settings.PUSH_HOSTS = [service.host]
        yield service
