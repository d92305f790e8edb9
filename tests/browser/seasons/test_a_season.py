"""An organiser on a phone keeps a series, and ends a class's year."""

import pytest
from playwright.sync_api import expect

from chessdada.players.models import Player
from lobby.series.models import Series
from tests.browser.windows import PHONE, sign_in_as_admin
from tests.club.organising import enrol
from tests.harness.clients import PASSWORD
from tests.series.seasons import all_play_all


@pytest.fixture
def head(site, window):
    for name, full_name in {"Ann": "Sam Taylor", "Ben": "Sam Taylor", "Cat": "Cat Quill"}.items():
        enrol(name, full_name, "5B")
    Player.objects.create_superuser("admin", PASSWORD)
    return sign_in_as_admin(window, site.url, **PHONE)


def test_a_series_is_made_and_gets_its_next_tournament(site, head):
    all_play_all("May", "Ann", "Ben", "Cat"), all_play_all("June", "Ben", "Cat", "Ann")
    head.page.goto(f"{site.url}/tournaments")
    head.press("New series")
    head("[name=name]").fill("Grand Prix")
    for name in ("May", "June"):
        head.page.get_by_label(name).check()
    expect(head("[name=place_points]")).to_be_hidden()
    head.page.get_by_label("Points for their place").check()
    head("[name=place_points]").fill("5 3 1")
    head("[name=best]").fill("1")
    head.page.get_by_role("button", name="Make the series").dblclick()
    names = ["Sam Taylor (Ann)", "Sam Taylor (Ben)", "Cat Quill"]
    expect(head("#standings tbody th")).to_have_text(names)
    expect(head("#standings s")).to_have_text(["1", "3", "1"])
    assert Series.objects.count() == 1

    head.press("Set up the next one")
    head("[name=name]").fill("July")
    head.press("Make the tournament")
    head.press("Grand Prix")
    expect(head("#events a")).to_have_text(["May", "June", "July"])


def test_a_class_moves_up_and_then_leaves(site, head):
    head.page.goto(f"{site.url}/groups/5b")
    head.press("End of the year")
    head.page.get_by_label("Cat Quill").uncheck()
    head("[name=to]").fill("6B")
    head.press("Preview the move")
    head.page.get_by_role("button", name="Move 2 members").dblclick()
    expect(head("#members tbody tr")).to_have_count(2)
    head.page.go_back()
    expect(head("[name=member]")).to_have_count(1)

    head.page.goto(f"{site.url}/groups/6b/year-end")
    head.press("Preview the erasing")
    head("[name=name]").fill("6B")
    head.page.get_by_role("button", name="Erase 2 members for good").dblclick()
    expect(head("main")).to_contain_text("You have erased 2 members of 6B.")
    assert Player.objects.exclude(erased_at=None).count() == 2
