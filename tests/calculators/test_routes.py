import csv
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from ratings.calculators import curve
from tests.calculators.questions import GAMES, QUESTIONS
from tests.harness.clients import SCHOLARS_MATE

NOT_NUMBERS = [-1, 10**400, 1e308, float("nan"), float("inf"), True, "many", "\ud800", [1], {}]


@pytest.fixture
def post(db, client):
    """Sends a route's sound question, with some fields changed and those set to ... left out."""

    def post(route, **changes):
        body = {name: v for name, v in (QUESTIONS[route] | changes).items() if v is not ...}
        return client.post(f"/api/v1/calculators/{route}", json.dumps(body), "application/json")

    return post


def fault(response):
    error = response.json()
    assert (response.status_code, error.get("code")) == (422, "bad_message"), error
    assert error["message"]
    return error["field"]


def test_each_answer_has_its_figures_as_json_numbers(post):
    assert post("game", method="fide").json()["rows"] == [
        {"k": 20, "change": 12.2, "new_rating": 1512}
    ]
    assert round(post("game").json()["rows"][0]["change"], 2) == 12.26
    assert [row["k"] for row in post("game", k=...).json()["rows"]] == [40, 20, 10]
    rated = post("tournament").json()
    totals = {"k": 20, "score": 1.5, "expected": 0.96, "change": 10.8, "new_rating": 1511}
    assert rated.items() >= {**totals, "performance": 1708, "notes": []}.items()
    last = {"opponent": 1450, "score": 0.5, "expected": 0.57, "change": -1.4}
    assert rated["rows"][1].items() >= last.items()
    assert post("tournament", sequential=True).json()["rows"][1]["rating"] == 1512
    first = {"p": 0.64, "dp": 102, "rating": 1831, "publishable": True, "notes": []}
    assert post("initial").json().items() >= first.items()
    special = {"formula": "special", "effective_games": 6, "bonus": 0, "new_rating": 1553.75}
    assert post("uschess").json().items() >= special.items()


def test_board_notation_is_read_from_the_side_that_is_given(post):
    assert post("game", score="0-1", color="black").json() == post("game").json()
    games = [{"opponent": 1580.0, "score": "0-1", "color": "black"}, GAMES[1] | {"score": "0,5"}]
    assert post("tournament", games=games).json() == post("tournament").json()


@pytest.mark.parametrize("route", ["tournament", "uschess"])
def test_text_gives_the_same_answer_as_rows(post, route):
    text = "\ufeffSpring Open 2026\r\nRound;Name;Elo;Result\r\n1;Ada;1580;1\r\n\r\n2;Ben;1450;0,5"
    assert post(route, games=..., text=text).json() == post(route).json()
    refused = post(route, games=..., text="1580 1\n1450 1600 1")
    assert (fault(refused), refused.json()["message"][:7]) == ("text", "Line 2:")
    assert fault(post(route, text=text)) == fault(post(route, games=..., text="")) == "text"


def test_a_list_with_unclear_columns_is_shown_as_it_was_read_and_can_be_corrected(post):
    text = "Rating;Opponent;Result\n1500;1580;1\n1500;1450;½\n1500;0;1"
    assert fault(post("tournament", games=..., text=text)) == "text"
    unclear = post("list", text=text).json()
    assert unclear["faults"] == [
        "Line 1: “Rating” and “Opponent” could each be “Opponent’s rating”. Choose one."
    ]
    assert unclear["layout"]["columns"] == {"opponent": None, "score": 3, "color": None}
    assert unclear["layout"]["headings"][1] == {"name": "Opponent", "cells": ["1580", "1450", "0"]}

    corrected = post("list", text=text, opponent_column=2).json()
    assert corrected["games"] == [{"line": n, **game} for n, game in enumerate(GAMES, 2)]
    for route in ("tournament", "uschess"):
        by_rows, by_text = post(route), post(route, games=..., text=text, opponent_column=2)
        notes = ["Left out as a game with an unrated opponent: line 4.", *by_rows.json()["notes"]]
        assert by_text.json() == by_rows.json() | {"notes": notes}
    for value in NOT_NUMBERS:
        assert fault(post("list", score_column=value)) == "score_column"
    assert post("list", text="Ann\ud800;1500;1").json()["faults"] == []


def test_one_game_that_would_pass_the_floor_says_so(post):
    notes = post("game", rating=100, opponent=100, score=0, k=40).json()["notes"]
    assert notes == ["The sum gives 80, but no list would go below its floor."]


def test_k_is_found_from_the_facts_with_its_reason(post):
    facts = {"rated_games": 80, "junior": True, "reached_2400": False}
    for asked in (facts | {"k": ...}, {"k": facts}):
        one, many = post("game", **asked).json(), post("tournament", **asked).json()
        assert (one["rows"][0]["k"], many["k"]) == (40, 40)
        assert "junior" in one["k_reason"] == many["k_reason"]
    assert fault(post("game", **facts)) == fault(post("tournament", k=...)) == "k"
    assert fault(post("game", k=..., junior=False)) == "rated_games"


@pytest.mark.parametrize("route", sorted(QUESTIONS.keys() - {"file", "list"}))
def test_whatever_is_not_a_fit_number_is_refused_by_name(post, route):
    for field in QUESTIONS[route]:
        for value in NOT_NUMBERS + ([] if field == "k" else [None, ...]):
            assert fault(post(route, **{field: value})) == field, value
    if "rating" in QUESTIONS[route]:
        assert {fault(post(route, rating=value)) for value in ("1500", 1500.5, 99)} == {"rating"}


def test_a_fault_in_a_row_names_the_row(post):
    for field in ("opponent", "score", "color"):
        for value in NOT_NUMBERS:
            refused = post("tournament", games=[GAMES[0], GAMES[1] | {field: value}])
            assert (fault(refused), refused.json()["item"]) == (field, 1)


def test_impossible_questions_are_refused_by_name(post):
    for route, field, value in [
        ("initial", "score", 5.5),
        ("initial", "score", 3.3),
        ("initial", "games", 0),
        ("tournament", "games", []),
        ("tournament", "games", GAMES * 351),
        ("tournament", "sequential", "yes"),
        ("tournament", "k", 0),
        ("uschess", "games", []),
        ("game", "score", 2),
        ("game", "method", "glicko"),
    ]:
        assert fault(post(route, **{field: value})) == field


def test_the_working_downloads_and_can_be_uploaded_again(site):
    def call(route, **options):
        return site.call("POST", f"/calculators/{route}", **options)

    question = QUESTIONS["tournament"]
    saved = call("tournament.csv", json=question)
    assert saved.headers["Content-Disposition"] == 'attachment; filename="tournament.csv"'
    assert list(csv.reader(saved.text.splitlines()))[2:] == [
        ["2", "1500", "1450", "50", "0.5", "0.57", "20", "-1.4", "", ""],
        ["Total", "1500", "", "", "1.5", "0.96", "20", "10.8", "1511", "1708"],
    ]
    text = call("file", content=saved.text.encode("utf-16")).json()["text"]
    again = call("tournament", json=question | {"games": None, "text": text})
    assert again.json() == call("tournament", json=question).json()
    assert "workbook" in call("file", content=b"PK\x03\x04").json()["message"]


def test_a_player_needs_no_csrf_token_to_learn_what_their_game_is_then_worth(site):
    player = site.rated(1500, games=25)
    match = site.match(player, site.rated(1580))
    question = QUESTIONS["chessdada"]
    staked = site.call("POST", "/calculators/chessdada", json=question, headers=player.cookie)
    assert staked.json() == site.get(f"/games/{match.id}/ratings")["white"]
    match.play(SCHOLARS_MATE)
    assert player.history[0]["change"] == staked.json()["win"] == 20


def test_calculations_take_turns_so_that_many_cost_the_games_no_more_than_one(site, monkeypatch):
    both_inside, met = threading.Barrier(2), []

    def around(*ratings, around=curve.around):
        with suppress(threading.BrokenBarrierError):
            met.append(both_inside.wait(0.3))
        return around(*ratings)

    def ask(_):
        return site.call("POST", "/calculators/curve", json={"rating": 1500, "opponent": 1600})

    monkeypatch.setattr(curve, "around", around)
    with ThreadPoolExecutor(2) as threads:
        assert [answer.status_code for answer in threads.map(ask, range(2))] == [200, 200]
    assert met == []
