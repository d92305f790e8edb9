import pytest


@pytest.fixture
def ann(site):
    return site.member("Ann")


@pytest.fixture
def bob(site):
    return site.member("Bob")


@pytest.fixture
def cat(site):
    return site.member("Cat")
