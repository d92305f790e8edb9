"""How a series adds up its tournaments."""

import csv

import pytest

from chessdada.players.models import Player
from lobby.series import scoring
from lobby.tournaments import results
from lobby.tournaments.models import Board
from lobby.tournaments.rules import fractions
from tests.series.seasons import all_play_all, make_series, planned, table
from tests.tournaments.events import Event


def test_only_the_best_scores_count_and_the_rest_are_struck_out(site, arbiter):
    series = make_series(
        arbiter,
        all_play_all("=May", "Ann", "Ben", "Cat", "Dan"),
        all_play_all("<b>June", "Ben", "Ann", "Cat"),
        all_play_all("July", "Cat", "Ben", "Ann", drawn=("Ann", "Ben")),
        planned("August"),
        best=2,
    )
    assert table(site, series) == [(1, "Ann", 4), (1, "Ben", 4), (3, "Cat", 3), (4, "Dan", 0)]
    for path in ("", "/embed"):
        page = site.page(f"/series/{series}{path}").text
        assert (page.count("<s>½</s>"), page.count("<s>0</s>"), page.count("<s>")) == (2, 1, 3)
        assert "&lt;b&gt;June" in page
        assert "<b>June" not in page
    text = arbiter.call("GET", f"/series/{series}/standings.csv").content.decode("utf-8-sig")
    heading, first, *_, last = csv.reader(text.splitlines())
    assert heading[4:] == ["1. =May", "2. <b>June", "3. July", "4. August", "dropped"]
    assert first == ["1", "Ann", "Ann Quill", "4", "3", "1", "0.5", "", "3"]
    assert last == ["4", "Dan", "", "0", "0", "", "", "", ""]


def test_level_players_share_the_points_of_their_places(site, arbiter):
    tournament = all_play_all("May", "Ann", "Ben", "Cat", "Dan", drawn=("Ben", "Cat", "Dan"))
    series = make_series(arbiter, tournament, place_points=[10, 6, 4])
    shared = [(2, name, pytest.approx(10 / 3)) for name in ("Ben", "Cat", "Dan")]
    assert table(site, series) == [(1, "Ann", 10), *shared]


def test_the_standings_are_read_a_page_at_a_time(site, arbiter):
    tournament = all_play_all("May", "Ann", "Ben", "Cat", "Dan", drawn=("Ben", "Cat", "Dan"))
    path = f"/series/{make_series(arbiter, tournament)}/standings"
    second = site.get(path, limit=2, cursor=site.get(path, limit=2)["next"])
    assert [each["player"]["name"] for each in second["items"]] == ["Cat", "Dan"]
    assert second["next"] is None


def test_a_running_tournament_counts_from_its_first_result(site, arbiter):
    event = Event(site, 2, "round_robin")
    event.do("POST", "/start")
    series = make_series(arbiter, event.id, place_points=[10, 6])
    assert table(site, series) == []
    event.type(1, "0-1")
    assert table(site, series) == [(1, "P2_", 10), (2, "P1_", 6)]


def test_a_corrected_result_changes_the_series(site, arbiter):
    tournament = all_play_all("May", "Ann", "Ben")
    series, board = make_series(arbiter, tournament), Board.objects.get()
    assert table(site, series) == [(1, "Ann", 1), (2, "Ben", 0)]
    results.type_result(tournament, 1, board.number, "1/2-1/2", Player.objects.first(), "A slip")
    assert table(site, series) == [(1, "Ann", 0.5), (1, "Ben", 0.5)]


def test_scores_in_thirds_add_up_to_equal_totals():
    earned = scoring.points_earned([scoring.Place(7, 1, 50 + 50 / 3)], [])[7]
    one, other = ([earned, 0.1, 0.2], [200 / 3, None, 0.3])
    totals = {scoring.total(scoring.keep_best(each, None)) for each in (one, other)}
    assert totals == {66.966667}


def test_points_are_written_with_a_fraction_or_two_decimals():
    written = [fractions.written(each) for each in (0, 0.5, 100, 71.5, 65.333333, 10.55, 12345.5)]
    assert written == ["0", "½", "100", "71½", "65⅓", "10.55", "12345½"]
