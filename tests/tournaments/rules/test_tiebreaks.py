"""The tie-breaks of a round robin and of a Swiss that ended early, against FIDE's C.07."""

from random import Random

import pytest

from lobby.tournaments.rules import fide
from lobby.tournaments.rules.crosstable import PLAYED, POINTS, Crosstable, Pairing
from tests.tournaments.events import Event


def recount(crosstable, player):
    """Work out a round robin's tie-breaks by articles 7, 9, 10 and 15.2."""
    points, games = crosstable.points(), []
    for _, white, black, result in crosstable.pairings:
        if player in (white, black):
            is_black = player == black
            score = POINTS[result][is_black]
            games.append((white if is_black else black, is_black, score, result in PLAYED))
    counted = [(is_black, score) for _, is_black, score, played in games if played or score]
    met = [crosstable.ratings[other - 1] for other, _, _, played in games if played]
    return {
        "WIN": sum(score == 1 for _, score in counted),
        "WON": sum(score == 1 for _, score in counted),
        "BPG": sum(is_black for is_black, _ in counted),
        "BWG": sum(is_black and score == 1 for is_black, score in counted),
        "REP": len(counted),
        "SB": sum(points[other] * score for other, _, score, _ in games),
        "KS": sum(score for other, _, score, _ in games if 2 * points[other] >= len(games)),
        "ARO": int(sum(met) / len(met) + 0.5) if met else 0,
    }


@pytest.mark.parametrize("seed", range(12))
def test_a_round_robin_with_forfeits_agrees_with_a_recount(seed):
    rng, size = Random(seed), 4 + seed % 4
    rounds = fide.berger(size, double=seed % 3 == 0)
    boards = [
        Pairing(number, *pair, rng.choice(list(POINTS)))
        for number, pairs in enumerate(rounds, 1)
        for pair in pairs
    ]
    ratings = tuple(range(1900, 1900 - 37 * size, -37))
    crosstable = Crosstable(len(rounds), True, ratings, tuple(boards))
    codes = tuple(recount(crosstable, 1))
    for standing in fide.standings(crosstable, codes, pairings=fide.FIXED_PAIRINGS):
        assert standing.tiebreaks == recount(crosstable, standing.player)


@pytest.mark.parametrize("code", ["BH", "BH-C1", "FB", "AOB"])
def test_a_round_robin_refuses_buchholz(site, code):
    terms = {"name": "League", "system": "round_robin", "play": "board", "rated": False}
    answer = Event(site).arbiter.call("POST", "/tournaments", json=terms | {"tiebreaks": [code]})
    assert answer.status_code == 422
    assert "cannot break ties in that system" in answer.json()["message"]


def test_after_an_early_finish_fore_buchholz_draws_the_last_round_that_was_played(site):
    event = Event(site, 4, rounds=3, tiebreaks=["FB", "BH"])
    event.do("POST", "/start")
    event.do("PUT", "/rounds/1")
    event.type(1, "1-0", "1-0")
    event.do("POST", "/finish")
    found = [each["tiebreaks"] for each in event.do("GET", "/standings")["items"]]
    assert found == [{"FB": 0.5, "BH": 0}] * 2 + [{"FB": 0.5, "BH": 1}] * 2
