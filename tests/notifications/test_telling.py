"""What a player is told, whether or not they are here."""

from contextlib import closing

import pytest
from django.db import transaction

from chessdada.notifications.telling import Event, notify
from chessdada.players.models import Player
from ratings.corrections import Adjustment, Grounds
from tests.club.organising import words
from tests.daily.games import DailyGame, offered
from tests.tournaments.events import record

CLOSED = "Ann invited you to a game. That invitation has closed."
ACCEPTED = "You accepted a game with Ann."


def told(person):
    items = person.call("GET", "/notifications").raise_for_status().json()["items"]
    return [(each["kind"], each["text"], each["url"], each["read"]) for each in items]


def page(person, path):
    return person.site.http.get(person.site.url + path, headers=person.cookie)


def row(person):
    return Player.objects.named(person.name).get()


def test_an_invitation_waits_for_a_player_who_is_away_and_says_when_it_has_closed(site):
    ann, ben = site.member("Ann"), site.member("Ben")
    host = ann.tab()
    id = host.ask("table.open", room="main", initial=180, increment=2, invite="Ben")["table"]
    invitation = ("invitation", "Ann invites you to a rated game of 3+2.", f"/tables/{id}")
    assert (told(ben), told(ann)) == ([(*invitation, False)], [])
    host.ask("table.leave", table=id)
    assert told(ben) == [("invitation", CLOSED, f"/tables/{id}", True)]
    assert "before anyone sat down" not in page(ben, f"/tables/{id}").text


@pytest.mark.parametrize(("answer", "text"), [("table.sit", ACCEPTED), ("table.decline", CLOSED)])
def test_an_invitation_that_has_been_answered_is_no_longer_open(site, answer, text):
    ann, ben = site.member("Ann"), site.member("Ben")
    id = ann.tab().ask("table.open", room="main", initial=180, increment=2, invite="Ben")["table"]
    ben.tab().ask(answer, table=id)
    assert (told(ben), told(ann)) == ([("invitation", text, f"/tables/{id}", True)], [])


def test_an_offer_of_a_daily_game_says_that_it_was_accepted(site):
    ann, ben = site.member("Ann"), site.member("Ben")
    ben.call("POST", f"/daily/offers/{offered(ann, ben)}/accept").raise_for_status()
    assert [each[1::2] for each in told(ben) if each[0] == "daily_offer"] == [(ACCEPTED, True)]


def test_a_declined_offer_is_told_to_its_host_and_a_withdrawn_one_to_nobody(site):
    ann, ben = site.member("Ann"), site.member("Ben")
    ann.call("DELETE", f"/daily/offers/{offered(ann, ben)}")
    closed = "Ann offered you a daily game. That offer has closed."
    assert (told(ben)[0][1::2], told(ann)) == ((closed, True), [])
    id = offered(ann, ben)
    assert page(ben, link := told(ben)[0][2]).headers["location"] == "/daily#offers"
    ben.call("DELETE", f"/daily/offers/{id}")
    declined = ("daily_declined", "Ben declined your offer of a daily game.", "/daily", False)
    assert (told(ben)[0][1::2], told(ann)) == ((closed, True), [declined])
    assert "That offer has been withdrawn or declined" in page(ben, link).text


def test_a_recorded_result_names_its_event_and_the_new_rating(site):
    ann, _ = site.member("Ann"), site.member("Ben")
    day = record("Ann", "Ben", event="Spring Cup").played_on
    assert (
        told(ann)[0][1] == f"Beat Ben (Spring Cup, {day.day} {day:%B %Y}). New rating: 1220 (+20)."
    )


def test_a_daily_game_has_one_notification_from_its_offer_to_its_end(site):
    ann, ben = site.member("Ann"), site.member("Ben")
    id = offered(ann, ben)
    assert told(ben)[0][:2] == ("daily_offer", "Ann offers you a rated game of 3 days a move.")
    ben.call("POST", f"/daily/offers/{id}/accept")
    game = DailyGame(ann, ben, id).play("e4")
    site.skip(3600)
    turn = ("daily_turn", "Ann has played e4. You have 2 days 23 hours to move.", f"/games/{id}")
    assert (told(ben)[0], told(ann)) == ((*turn, False), [])
    game.play("e5").ask(ben, "game.resign")
    assert [each[1] for each in told(ann)] == [
        "Your daily game against Ben has ended. You won by resignation."
    ]
    assert told(ben)[0][1].endswith("You lost by resignation.")


def test_an_offer_of_a_draw_in_a_daily_game_is_told_for_as_long_as_it_stands(site):
    ann, ben = site.member("Ann"), site.member("Ben")
    game = DailyGame(ann, ben).play("e4 e5")
    game.ask(ann, "game.draw")
    offer = ("daily_draw", "Ann offers you a draw in your daily game.", f"/games/{game.id}", False)
    assert told(ben)[0] == offer
    game.ask(ben, "game.decline")
    assert offer not in told(ben)
    game.play("Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5").ask(ann, "game.draw")
    game.play("Bb3")
    assert told(ben)[0][1] == "Ann has played Bb3 and offers a draw. You have 3 days to move."
    assert offer not in told(ben)


def test_a_new_socket_is_told_of_what_came_after_its_page_was_drawn(site):
    ann = site.member("Ann")
    assert "Notifications 0" in words(page(ann, "/ratings"))
    notify(row(ann).id, Event("news", "Something happened.", "/"))
    with closing(ann.tab()) as tab:
        assert tab.hello["unread"] == 1


def test_the_bell_counts_what_is_unread_and_its_page_or_the_route_reads_it(site):
    ann = site.member("Ann")
    with closing(ann.tab()) as tab:
        Adjustment(row(ann), 1300).apply(Grounds("admin", "Private words", "<b>Club grade"))
        assert tab.take("notifications.changed")["unread"] == 1
        assert "Notifications 1" in words(page(ann, "/ratings"))
        assert "1300 (+100). “&lt;b&gt;Club grade”" in page(ann, "/notifications").text
        assert tab.take("notifications.changed")["unread"] == 0
    for rating in (1310, 1290):
        Adjustment(row(ann), rating).apply(Grounds("admin", "Private words"))
    newest, older, _ = ann.call("GET", "/notifications").json()["items"]
    assert (newest["kind"], newest["text"]) == (
        "correction",
        "Adjusted by an admin. New rating: 1290 (−20).",
    )
    site.member("Ben").call("POST", "/notifications/read", json={"up_to": newest["id"]})
    assert ann.call("POST", "/notifications/read", json={"up_to": older["id"]}).json() == {
        "unread": 1
    }
    assert [each[3] for each in told(ann)] == [False, True, True]


def test_nobody_is_told_of_what_was_rolled_back(site):
    ann = site.member("Ann")
    with transaction.atomic():
        notify(row(ann).id, Event("test", "It never happened.", "/"))
        transaction.set_rollback(True)
    assert told(ann) == []


def test_a_name_follows_its_player_and_goes_when_they_are_shut_out(site):
    ann, ben = site.member("Ann"), site.member("Ben")
    offered(ann, ben)
    Player.objects.filter(username="Ann").update(username="Annie")
    assert told(ben)[0][1].startswith("Annie offers you")
    Player.objects.filter(username="Annie").update(shut_out=True)
    assert told(ben) == []


def test_a_daily_offer_is_no_table_in_the_lobby_and_takes_no_seat(site):
    ann, ben = site.member("Ann"), site.member("Ben")
    id = offered(ann)
    site.match(ann, ben).play("f3 e5 g4 Qh4#")
    site.wait(60)
    tab = ben.tab()
    tab.ask("room.join", room="main")
    assert (tab.take("room.state")["tables"], ann.tab().hello["table"]) == ([], None)
    assert [each["id"] for each in ben.call("GET", "/daily/offers").json()] == [id]


def test_a_page_that_had_nothing_to_count_counts_what_comes_next(site):
    ann, ben = site.member("Ann"), site.member("Ben")
    assert "<strong hidden>0</strong>" in page(ben, "/").text
    offered(ann, ben)
    assert (
        "<strong>1</strong>" in page(ben, "/").text.partition('id="bell"')[2].partition("</a>")[0]
    )


def test_opening_a_daily_game_marks_its_news_as_read(site):
    ann, ben = site.member("Ann"), site.member("Ben")
    first, _ = DailyGame(ann, ben), DailyGame(ann, site.member("Cat"))
    page(ann, f"/games/{first.id}")
    assert [read for kind, *_, read in told(ann) if kind == "daily_turn"] == [False, True]
