"""A bye scores only in a Swiss, and only for someone who is still in it."""

import pytest
from gacrux.trf2json import trf2json

from chessdada.players.groups import groups
from chessdada.players.models import Membership, Player
from lobby.tournaments.models import Tournament
from tests.club.organising import enrol, group_called, send, words
from tests.harness.clients import submit
from tests.tournaments.events import Event

DRAW = "1/2-1/2"


def id_of(name):
    return Player.objects.named(name).get().id


def withdraws(event, admin, name):
    event.do("DELETE", f"/entries/{name}", by=name)


def is_removed(event, admin, name):
    event.press(admin, "withdraw", player=name, remove=True)


def is_suspended(event, admin, name):
    submit(admin, f"/admin/players/player/{id_of(name)}/suspend/", wanted="suspend")


def is_erased(event, admin, name):
    submit(admin, f"/admin/players/player/{id_of(name)}/erase/", name=name)


def leaves_the_group(event, admin, name):
    Membership.objects.filter(player=id_of(name)).delete()


@pytest.fixture
def swiss(site):
    """Five pupils of a class have drawn round 1, in which P5_ had the bye."""
    group = group_called("5B")
    event = Event(site, rounds=4, group=group.slug)
    for name in ("P1_", "P2_", "P3_", "P4_", "P5_"):
        groups.add_members(group, [enrol(name).id], imported=True)
        event.people[name] = site.sign_in(name)
        event.do("POST", "/entries", by=name)
    event.do("POST", "/start")
    event.do("PUT", "/rounds/1")
    event.type(1, DRAW, DRAW)
    return event


@pytest.mark.parametrize("by_the_form", [False, True])
def test_a_swiss_that_becomes_a_round_robin_loses_its_byes(site, admin, by_the_form):
    event = Event(site, 3)
    event.do("PUT", "/rounds/2/byes/P3_", points=0.5)
    if by_the_form:
        send(admin, admin.get(f"{event.path}/edit"), system="round_robin")
    else:
        event.press(admin, "switch-system")
    event.do("POST", "/start")
    for round in (1, 2, 3):
        event.type(round, DRAW)
    assert event.points == {"P1_": 1, "P2_": 1, "P3_": 1}


def test_a_bye_goes_with_the_round_that_is_cut(swiss, admin):
    swiss.do("PUT", "/rounds/2/byes/P1_", points=1)
    for rounds in (1, 2):
        swiss.press(admin, "set-rounds", rounds=rounds)
    assert "P1_" in str(swiss.do("PUT", "/rounds/2"))


@pytest.mark.parametrize(
    "leaves", [withdraws, is_removed, is_suspended, is_erased, leaves_the_group]
)
def test_whoever_has_left_does_not_get_a_booked_bye(swiss, admin, leaves):
    swiss.do("PUT", "/rounds/2/byes/P1_", points=1)
    id = id_of("P1_")
    leaves(swiss, admin, "P1_")
    swiss.do("PUT", "/rounds/2")
    name = Player.objects.get(id=id).username
    assert swiss.points[name] == 0.5
    refused = swiss.call("PUT", f"/rounds/2/byes/{name}", points=1)
    assert (refused.is_client_error, swiss.points[name]) == (True, 0.5)


def test_a_bye_stays_with_whoever_is_back_in_time_or_leaves_afterwards(swiss, admin):
    swiss.do("PUT", "/rounds/2/byes/P1_", points=1)
    withdraws(swiss, admin, "P1_")
    swiss.do("POST", "/entries", by="P1_")
    swiss.do("PUT", "/rounds/2")
    withdraws(swiss, admin, "P1_")
    swiss.type(2, DRAW, DRAW)
    swiss.do("PUT", "/rounds/3")
    assert swiss.points["P1_"] == 1.5


def test_a_swap_cannot_give_the_bye_to_someone_who_has_left(swiss, admin):
    swiss.type(1, None, None)
    withdraws(swiss, admin, "P3_")
    page = swiss.press(admin, "rounds/1/swap", swap_one="P3_", swap_other="P5_")
    assert "who is out of the tournament cannot have the bye" in words(page)
    assert swiss.points["P3_"] == 0


def test_pairing_by_hand_gives_no_bye_to_the_opponent_of_an_erased_player(swiss, admin):
    withdraws(swiss, admin, "P5_")
    page = admin.get(f"{swiss.path}/by-hand")
    is_erased(swiss, admin, "P4_")
    refused = send(admin, page, white=["P1_", "P3_"], black=["P2_", "P4_"])
    assert ("exactly one board" in refused.text, swiss.now["round"]) == (True, 1)


def test_the_bye_is_not_given_up_for_a_game_with_a_suspended_latecomer(site, admin):
    event = Event(site, 3)
    event.do("POST", "/start")
    event.do("PUT", "/rounds/1")
    event.add("Late", connected=False)
    page = admin.get(f"{event.path}/rounds/1/boards/2")
    is_suspended(event, admin, "Late")
    assert "Choose a player who is present" in send(admin, page, opponent="Late").text
    assert event.sheet(1)[1] == "P3_ 1-0 None"


@pytest.mark.parametrize(("points", "result"), [(1, "1-0"), (0.5, "1/2-1/2"), (0, "0-1")])
def test_the_odd_players_bye_is_worth_what_was_chosen_and_comes_once(site, points, result):
    event, byes = Event(site, 5, rounds=3, bye_points=points, tiebreaks=["PS"]), []
    event.do("POST", "/start")
    for round in (1, 2, 3):
        *_, bye = event.do("PUT", f"/rounds/{round}")["boards"]
        event.type(round, "1/2-1/2", "1/2-1/2")
        byes.append((bye["white"], bye["result"]))
    assert len(set(byes)) == 3
    assert byes[0] == ("P5_", result)
    standings = {each["player"]["name"]: each for each in event.do("GET", "/standings")["items"]}
    assert standings["P5_"]["points"] == 1 + points
    assert standings["P5_"]["tiebreaks"] == {"PS": 3 * points + 1.5}
    reader = trf2json()
    reader.parse_file(event.call("GET", "/trf").text, 0)
    read = reader.get_tournament(1)
    assert reader.get_status() == 0
    scores = [
        reader.get_score(read["scoreSystem"]["game"], game, "white")
        for game in read["gameList"]
        if not reader.get_result_cid(game, "black")
    ]
    assert scores == [points] * 3


def test_the_setup_form_keeps_the_byes_points_and_the_weekly_rounds(site, admin):
    page = send(admin, admin.get("/tournaments/new"), bye_points="0.0", days_between_rounds="7")
    assert "5 rounds, weekly" in words(page)
    send(admin, admin.get(f"{page.url.path}/edit"), rounds=4)
    send(admin, admin.get(f"/tournaments/new?copy={Tournament.objects.get().id}"))
    stored = Tournament.objects.values_list("rounds", "bye_points", "days_between_rounds")
    assert list(stored) == [(4, 0, 7)] * 2
