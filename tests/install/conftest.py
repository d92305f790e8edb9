import pytest

from tests.install.server import Server


@pytest.fixture
def server(tmp_path):
    return Server.fresh(tmp_path / "server")
