"""A name that a page shows can be typed back, and one that it hides cannot."""

import pytest
from django.urls import reverse

from chessdada.players.names.directory import handle_meant
from chessdada.refusal import BadMessage
from chessdada.web.viewer import Sight, Viewer
from tests.club.organising import enrol, set_club, words
from tests.harness.clients import PASSWORD, submit

SEES_ALL = Viewer(sight=Sight(full_names=None))


@pytest.fixture(autouse=True)
def people(site):
    return enrol("SamT", "Sam Taylor"), enrol("SamT2", "Sam Taylor"), enrol("DevP", "Dev Patel")


def meant(typed, viewer=SEES_ALL, **options):
    try:
        return handle_meant(viewer, typed, "name", **options)
    except BadMessage as refusal:
        return refusal.message


def test_a_whole_name_finds_its_member_and_anything_less_names_the_choices():
    enrol("DevP2", "Dev Patelson")
    expected = {
        "SamT": "SamT",
        "dev  patel": "DevP",
        "Sam Taylor (SamT2)": "SamT2",
        "Sam Taylor": "Several members are called “Sam Taylor”. "
        "Do you mean Sam Taylor (SamT) or Sam Taylor (SamT2)?",
        "Patelson": "No member is called “Patelson”. Do you mean Dev Patelson (DevP2)?",
        "Nobody (DevP)": "No member is called “Nobody (DevP)”.",
        "\0": "No member is called “\0”.",
    }
    assert {typed: meant(typed) for typed in expected} == expected
    assert meant("Patelson", or_part=True) == "DevP2"


def test_a_hidden_name_is_neither_found_nor_offered(people):
    assert meant("Dev Patel", Viewer()) == "No member is called “Dev Patel”. Type their username."
    assert meant("Dev", Viewer()) == "No member is called “Dev”. Do you mean DevP?"
    assert meant("Sam Taylor", Viewer(sight=Sight(full_names=frozenset({people[1].id})))) == "SamT2"


@pytest.mark.parametrize("may_see", [True, False])
def test_the_daily_form_suggests_and_takes_the_names_that_are_shown(site, may_see):
    if may_see:
        set_club(real_names="members")
    with site.browser() as dev:
        submit(dev, "/sign-in", name="DevP", password=PASSWORD)
        assert "Not you?" in dev.get("/daily").text
        assert ('<option value="Sam Taylor (SamT2)">' in dev.get("/daily").text) == may_see
        terms = {"days": 3, "color": "white", "room": "main"}
        assert ("SamT2" in words(submit(dev, "/daily", invite="Sam Taylor", **terms))) == may_see
        assert submit(dev, "/daily", invite="Sam Taylor (SamT2)", **terms).is_redirect == may_see


def test_the_admin_is_told_whose_account_a_page_acts_on(admin, people):
    for page in ("adjust", "refund", "suspend", "erase"):
        shown = admin.get(reverse(f"admin:{page}", args=[people[2].id]))
        assert "Dev Patel (DevP)" in words(shown)
