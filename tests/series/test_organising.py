"""Making, changing and deleting a series on its pages."""

import pytest

from chessdada.club.erasing import erasure
from chessdada.players.models import Player
from lobby.series.models import Series
from lobby.tournaments import running, systems
from lobby.tournaments.models import Tournament
from tests.club.organising import send, signed_in, words
from tests.series.seasons import all_play_all, make_series, planned, table


@pytest.fixture
def browser(site, arbiter):
    with signed_in(site, Player.objects.named("Arbiter").get()) as browser:
        yield browser


def tournaments_in(arbiter, series):
    return arbiter.call("GET", f"/series/{series}").json()["tournaments"]


def test_a_form_that_is_sent_twice_makes_one_series(browser):
    form, fields = browser.get("/series/new"), {"name": "Cup", "tournaments": planned("May")}
    for _ in range(2):
        page = send(browser, form, by_place="on", place_points="10, 7½ 5", **fields)
    assert page.url.path == Series.objects.get().get_absolute_url()
    assert Series.objects.get().place_points == [10, 7.5, 5]


@pytest.mark.parametrize("typed", ["", "ten", "10; 7,5; 5", "-1", "nan", "9" * 400])
def test_points_that_cannot_be_read_are_refused(browser, typed):
    page = send(browser, browser.get("/series/new"), name="Cup", by_place="on", place_points=typed)
    assert 'id="id_place_points_error"' in page.text
    assert not Series.objects.exists()


def test_an_outdated_form_does_not_undo_a_later_change(browser, arbiter):
    may, june = planned("May"), planned("June")
    series = make_series(arbiter, may)
    one, other = (browser.get(f"/series/{series}/edit") for _ in range(2))
    for _ in range(2):
        assert send(browser, one, tournaments=[may, june]).url.path == f"/series/{series}"
    assert "nothing was saved" in words(send(browser, other, name="Renamed"))
    assert (Series.objects.get().name, tournaments_in(arbiter, series)) == ("Season", [may, june])


def test_a_copy_stays_in_its_series_unless_it_is_left_out(browser, arbiter):
    series = make_series(arbiter, may := planned("May"))
    form = browser.get(f"/tournaments/new?copy={may}")
    assert "will count in: Season" in words(form)
    for _ in range(2):
        copy = send(browser, form, name="June")
    assert "Counts in: Season" in words(copy)
    send(browser, browser.get(form.url), name="Friendly", outside_series="on")
    assert Tournament.objects.count() == 3
    assert tournaments_in(arbiter, series) == [may, Tournament.objects.get(name="June").id]


def test_deleting_a_tournament_or_a_series_keeps_the_other(browser, arbiter):
    may, june = planned("May"), planned("June")
    series = make_series(arbiter, may, june)
    running.delete(may, systems.of(Tournament.objects.get(id=may)).fingerprint())
    assert tournaments_in(arbiter, series) == [june]
    send(browser, browser.get(f"/series/{series}/edit"), delete="")
    assert (Series.objects.count(), Tournament.objects.get().id) == (0, june)


def test_an_erased_player_keeps_their_points_and_leaves_the_name_of_a_series(site, arbiter):
    series = make_series(arbiter, all_play_all("May", "Ann", "Ben"), name="Ann Quill Cup")
    ann, admin = Player.objects.named("Ann").get(), Player.objects.create_superuser("admin")
    name = erasure.erase(admin, ann.id, erasure.plan(ann).likely_mentions).username
    assert table(site, series) == [(1, name, 1), (2, "Ben", 0)]
    assert Series.objects.get().name == f"{name} Cup"
