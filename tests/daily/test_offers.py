"""Offers of daily games, their limits, and what admins' actions do to them and to the games."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.utils import timezone

from chessdada.club import suspension
from chessdada.club.erasing import erasure
from chessdada.fair_play import boosting_cases
from chessdada.players.models import Player
from lobby.models import Room, Table
from lobby.tables import seating
from ratings import audit
from tests.club.organising import enrol, group_called
from tests.daily.games import DAY, DailyGame, accept, ids, offer, offered, refusal


def test_a_named_offer_is_for_that_player_alone(site, ann, bob, cat):
    made = offer(ann, bob, color="black").json()
    assert (made["host"]["name"], made["invited"], made["room"], made["days"], made["color"]) == (
        *("Ann", "Bob", "main", 3, "black"),
    )
    assert [ids(each, "offers") for each in (ann, bob, cat)] == [[made["id"]], [made["id"]], []]
    assert [accept(each, made["id"]).status_code for each in (ann, cat)] == [403, 404]
    game = accept(bob, made["id"]).json()
    assert (game["white"]["name"], game["rated"], ids(ann, "offers")) == ("Bob", True, [])
    assert accept(bob, made["id"]).json()["id"] == game["id"]


def test_of_two_who_accept_at_once_one_gets_the_game(site, ann, bob, cat):
    id = offered(ann)
    with ThreadPoolExecutor() as threads:
        answers = list(threads.map(accept, (bob, cat), (id, id)))
    assert sorted(each.json().get("code", "") for each in answers) == ["", "not_now"]
    assert ids(ann, "games") == [id]


def test_it_stands_for_14_days_and_through_restarts(site, ann, bob):
    def is_in_the_masthead():
        page = site.http.get(f"{site.url}/members", headers=bob.cookie).text
        return " hidden" not in re.search('<a id="my-offers".*?>', page)[0]

    named, to_anyone = offered(ann, bob), offered(ann)
    site.restart()
    site.skip(14 * DAY - 2)
    assert (ids(bob, "offers"), is_in_the_masthead()) == ([named, to_anyone], True)
    site.wait(1)
    for id in (named, to_anyone):
        assert (ids(bob, "offers"), accept(bob, id).status_code) == ([], 404)
    assert not is_in_the_masthead()
    site.skip(DAY)
    assert not Table.objects.exists()


def test_only_its_host_or_its_named_player_closes_it(site, ann, bob):
    to_bob, to_all, tab = offered(ann, bob), offered(ann), ann.tab()
    assert bob.call("DELETE", f"/daily/offers/{to_all}").status_code == 403
    assert bob.call("DELETE", f"/daily/offers/{to_bob}").status_code == 200
    assert tab.take("daily.changed")["my_move"] == 0
    assert ann.call("DELETE", f"/daily/offers/{to_all}").status_code == 200
    assert ids(ann, "offers") == []


@pytest.mark.parametrize(
    ("terms", "status"),
    [
        *(({"days": days}, 422) for days in (0, 15, 1.5, "3", None, True)),
        ({"color": "green"}, 422),
        *(({"room": room}, 404) for room in ("attic", "\0")),
    ],
)
def test_bad_terms_are_refused(ann, terms, status):
    assert (offer(ann, **terms).status_code, ids(ann, "offers")) == (status, [])


def test_guests_have_none(site, ann):
    guest = site.guest()
    for answer in (offer(guest), offer(ann, guest), accept(guest, offered(ann))):
        assert "registered players" in refusal(answer)[1]
    assert (ids(guest, "offers"), offer(ann, ann).status_code) == ([], 403)


def test_the_limits(site, ann, bob, cat):
    made = [offered(ann) for _ in range(10)]
    assert refusal(offer(ann)) == ("forbidden", "You have 10 offers. Withdraw one first.")
    for id in made[:9]:
        accept(bob, id).raise_for_status()
    DailyGame(cat, ann)
    assert (
        refusal(accept(cat, made[9]))[1]
        == "Your opponent has 10 rated daily games, which is the limit."
    )
    assert refusal(offer(ann))[1] == "You have 10 rated daily games, which is the limit."
    for _ in range(20):
        DailyGame(ann, cat, room="casual")
    last = offered(bob, room="casual")
    assert refusal(accept(ann, last))[1] == "You have 30 daily games, which is the limit."
    assert site.match(ann, bob).game["status"] == "live"


def test_a_groups_room_keeps_its_offers_and_games_to_the_group(site, ann):
    Room.objects.create(slug="juniors", name="Juniors", group=group_called("Juniors"))
    for name in ("Pia", "Ravi"):
        enrol(name, "", "Juniors")
    pia, ravi = site.sign_in("Pia"), site.sign_in("Ravi")
    id = offered(pia, room="juniors")
    assert (ids(ann, "offers"), offer(pia, ann, room="juniors").status_code) == ([], 403)
    assert [accept(each, id).status_code for each in (ann, ravi, ann)] == [404, 200, 404]
    assert ann.call("GET", f"/games/{id}").status_code == 404


def test_a_block_closes_offers_and_leaves_games(site, ann, bob):
    daily, _, to_all = DailyGame(ann, bob), offered(ann, bob), offered(ann)
    bob.tab().ask("player.block", name="Ann")
    assert (ids(ann, "offers"), ids(bob, "offers")) == ([to_all], [])
    assert (accept(bob, to_all).status_code, offer(ann, bob).status_code) == (404, 403)
    assert daily.play("e4 e5").game["status"] == "live"


def test_deleting_a_room_closes_offers_and_leaves_games(site, ann, bob):
    daily, _ = DailyGame(ann, bob, room="casual"), offered(ann, room="casual")
    seating.close_room(Room.objects.get(slug="casual"))
    assert (ids(ann, "offers"), daily.play("e4 e5").game["status"]) == ([], "live")
    assert site.page(f"/games/{daily.id}").status_code == 200


def test_a_suspension_closes_offers_and_an_erasure_ends_games(site, ann, bob):
    admin, id = Player.objects.create_superuser("admin", None), Player.objects.named("Bob").get().id
    under_way, unbegun = DailyGame(ann, bob).play("e4 e5"), DailyGame(ann, bob)
    offered(bob), offered(ann, bob)
    suspension.set_suspended(admin, id, True)
    site.wait(1)
    assert (ids(ann, "offers"), len(ids(ann, "games"))) == ([], 2)
    erasure.erase(admin, id)
    site.wait(1)
    assert (under_way.ending, unbegun.ending) == (("1-0", "left"), (None, "aborted"))
    assert (ids(ann, "games"), list(audit.faults())) == ([], [])


def test_the_boosting_report_reads_them(site, ann, bob):
    since, daily = timezone.now(), DailyGame(ann, bob).play("e4 e5")
    daily.ask(bob, "game.resign")
    assert [record.id for record in boosting_cases.records(since)] == [daily.id]
