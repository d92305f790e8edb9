from types import SimpleNamespace

import pytest

from tests.harness.clients import eventually
from tests.harness.served import Served
from tests.harness.services import Postgres, Redis


def start_pair(make, postgres, redis):
    """Two `serve` commands, started at the same moment on one empty database."""
    urls = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
    a, b = make(**urls).launch(), make(**urls).launch()
    pair = SimpleNamespace(a=a.until_up(), b=b.until_up(), postgres=postgres, redis=redis)
    eventually(lambda: len(redis.subscribers()) == 2)
    return pair


@pytest.fixture
def cluster(served):
    """For a test that breaks something."""
    with Postgres() as postgres, Redis() as redis:
        pair = start_pair(served, postgres, redis)
        yield pair
        pair.a.kill()
        pair.b.kill()


@pytest.fixture(scope="module")
def calm_cluster(postgres, tmp_path_factory):
    """For tests that break nothing, and so can share it."""
    folder, sites = tmp_path_factory.mktemp("cluster"), []

    def make(**urls):
        sites.append(Served(folder, **urls))
        return sites[-1]

    with Redis() as redis:
        try:
            yield start_pair(make, postgres, redis)
            assert sites[0].run("audit_ratings").returncode == 0
        finally:
            for site in sites:
                site.kill()
                site.close_clients()
    assert not any("Traceback" in site.log.read_text() for site in sites)
