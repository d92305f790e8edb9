"""Whoever leaves a round robin before half of their games is left out of its standings."""

from itertools import permutations

import pytest

from chessdada.players.models import Player
from lobby.tournaments.rules import fide
from lobby.tournaments.rules.crosstable import PLAYED, Crosstable, Pairing
from tests.club.organising import signed_in, words
from tests.tournaments import published
from tests.tournaments.events import Event
from tests.tournaments.test_byes import is_erased, is_removed, is_suspended, withdraws

DRAW = "1/2-1/2"
LEVEL = {"P1_": 1.5, "P2_": 1.5, "P3_": 1.5, "P4_": 1.5}


def score(event, winner, loser, *, by_forfeit=False):
    for round in range(1, event.now["round"] + 1):
        for board in event.boards(round):
            if {board["white"], board["black"]} == {winner, loser}:
                result = "+-" if by_forfeit else "1-0"
                result = result if board["white"] == winner else result[::-1]
                event.do("PUT", f"/rounds/{round}/boards/{board['board']}", result=result)


@pytest.fixture
def league(site):
    """Four players have drawn with each other, and P5_ has played one of four games."""
    event = Event(site, 5, "round_robin")
    for round in range(1, event.do("POST", "/start")["rounds"] + 1):
        for board in event.boards(round):
            if "P5_" not in board.values():
                event.do("PUT", f"/rounds/{round}/boards/{board['board']}", result=DRAW)
    score(event, "P2_", "P5_")
    return event


@pytest.mark.parametrize("leaves", [withdraws, is_removed, is_suspended, is_erased])
def test_their_results_decide_nothing_and_stay_rated(league, admin, leaves):
    leaver = Player.objects.named("P5_").get()
    assert league.points["P2_"] == 2.5
    leaves(league, admin, "P5_")
    assert league.points == LEVEL
    league.do("POST", "/finish")
    standings = league.do("GET", "/standings?limit=4")
    assert ([each["rank"] for each in standings["items"]], standings["next"]) == ([1] * 4, None)
    leaver.refresh_from_db()
    assert (leaver.games, leaver.rating) == (1, 1180)


def test_half_of_the_games_are_enough_but_a_forfeit_is_not_played(league, admin):
    withdraws(league, admin, "P5_")
    score(league, "P5_", "P1_", by_forfeit=True)
    assert league.points == LEVEL
    score(league, "P5_", "P1_")
    assert league.points == LEVEL | {"P2_": 2.5, "P3_": 2.5, "P4_": 2.5, "P5_": 1}


def open_boards(event):
    return [each for round in range(1, 6) for each in event.sheet(round) if " ? " in each]


@pytest.mark.parametrize("by_forfeit", [False, True])
def test_leaving_forfeits_the_open_boards_and_coming_back_opens_those_not_typed(
    league, admin, by_forfeit
):
    waiting = open_boards(league)
    assert len(waiting) == 3
    withdraws(league, admin, "P5_")
    assert open_boards(league) == []
    score(league, "P1_", "P5_", by_forfeit=by_forfeit)
    league.do("POST", "/entries", by="P5_")
    assert open_boards(league) == [each for each in waiting if "P1_" not in each]


def test_a_board_of_two_leavers_is_won_by_the_one_who_comes_back(site):
    event = Event(site, 4, "round_robin")
    event.do("POST", "/start")
    for name in ("P1_", "P4_"):
        event.do("DELETE", f"/entries/{name}")
    assert event.sheet(1) == ["P1_ -- P4_", "P2_ ? P3_"]
    assert "Round 1 of 3" in words(site.page(f"{event.path}/projector"))
    event.do("POST", "/entries", name="P4_")
    assert event.sheet(1)[0] == "P1_ -+ P4_"


def test_whoever_comes_back_counts_again_and_nothing_later_changes_that(league, admin):
    withdraws(league, admin, "P5_")
    league.do("POST", "/entries", by="P5_")
    league.do("POST", "/finish")
    is_suspended(league, admin, "P5_")
    assert league.points == LEVEL | {"P2_": 2.5, "P5_": 0}


def test_a_no_show_who_never_returns_is_left_out(site):
    event = Event(site, 2, "round_robin", "live", break_seconds=0)
    event.add("NoShow", connected=False)
    event.do("POST", "/start")
    for round in (1, 2, 3):
        event.play(round)
        for seconds in (0, 60, 0):
            site.wait(seconds)
    assert (event.now["status"], event.points) == ("finished", {"P2_": 1, "P1_": 0})


def test_the_pages_and_the_exports_agree(league, admin, site):
    withdraws(league, admin, "P5_")
    league.press(admin, "finish")
    with signed_in(site, Player.objects.named("P5_").get()) as leaver:
        page = words(leaver.get(league.path))
    assert ("so you are not ranked" in page, "Not ranked: P5_ ." in page) == (True, True)
    assert "5 P5_ (−) ( 0 ) (−) (−) –" in words(
        site.page(f"{league.path}?view=crosstable")
    ).replace("( − )", "(−)")
    assert "P5_" not in league.call("GET", "/standings.csv").text
    assert len(published.read(league.call("GET", "/trf").text).pairings) == 10


@pytest.mark.parametrize("double", [False, True])
@pytest.mark.parametrize("players", [6, 7])
def test_the_tiebreaks_are_as_if_they_had_never_entered(players, double):
    results = {
        (a, b): PLAYED[(a * b + a + b) % 3] for a, b in permutations(range(1, 8), 2) if a < b
    }
    results |= {
        (b, a): result[::-1] if result != DRAW else DRAW for (a, b), result in results.items()
    }

    def standings(size, left_out):
        rounds = fide.berger(size, double=double)
        boards = [
            Pairing(n, *pair, results[pair]) for n, each in enumerate(rounds, 1) for pair in each
        ]
        crosstable = Crosstable(len(rounds), True, (1500,) * size, tuple(boards))
        return [
            each[:4]
            for each in fide.standings(
                crosstable, ("DE", "WIN", "SB", "KS"), left_out, fide.FIXED_PAIRINGS
            )
        ]

    assert standings(players, frozenset({players})) == standings(players - 1, frozenset())
