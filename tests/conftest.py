import importlib
import logging

import pytest
from django.apps import apps

from tests.harness.served import Served
from tests.harness.site import Site


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="Run the long checks whole, not a sample.")


@pytest.fixture
def full(request):
    return request.config.getoption("--full")


class Errors(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.logged = []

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
    importlib.import_module("lobby.migrations.0002_first_rooms").add_rooms(apps, None)
    site = Site()
    site.start()
    yield site
    site.stop()
    site.close_clients()


@pytest.fixture
def served(tmp_path):
    """Makes sites that run as processes. Those of one test share a data folder."""
    made = []

    def make(**options):
        made.append(Served(tmp_path, **options))
        return made[-1]

    yield make
    for site in made:
        site.kill()
        site.close_clients()
    for site in made:
        assert not site.log.exists() or "Traceback" not in site.log.read_text()
