import pytest

from tests.lichess.programs import Program


@pytest.fixture
def tal(site):
    return Program(site, "Tal")


@pytest.fixture
def euwe(site):
    """A person's tab."""
    return site.member("Euwe").tab()
