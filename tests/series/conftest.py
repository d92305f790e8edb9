import pytest

from tests.club.organising import enrol, organiser


@pytest.fixture
def arbiter(site):
    """A site organiser, at a club where Ann and Ben are in 5B, and Cat and Dan in no group."""
    enrol("Ann", "Ann Quill", "5B"), enrol("Ben", "", "5B"), enrol("Cat"), enrol("Dan")
    return site.sign_in(organiser("Arbiter").username)
