"""Pairing only those who have come: by the API, by the checklist, and from a group's page."""

import re

import pytest

from lobby.tournaments.models import Tournament
from tests.club.organising import enrol, group_called, organiser, send, signed_in, words
from tests.tournaments.events import Event, press


def ticked(page):
    return re.findall(r'name="present" value="(\w+)" checked', page.text)


def seated(event, round):
    return {each[color] for each in event.boards(round) for color in ("white", "black")} - {None}


@pytest.fixture(params=["swiss", "keizer"])
def event(site, request):
    started = Event(site, 6, request.param)
    started.do("POST", "/start")
    return started


def test_everyone_else_is_absent_for_that_round_only(event):
    enrol("New")
    event.do("DELETE", "/entries/P2_")
    event.do("PUT", "/rounds/1/byes/P3_", points=0)
    event.do("PUT", "/rounds/1", present=["p1_", "P1_", "P2_", "P3_", "New"])
    assert seated(event, 1) == {"P1_", "P2_", "P3_", "New"}
    event.do("PUT", "/rounds/1", present=["P5_", "P6_"])  # It has been paired, so it stays.
    event.type(1, "1-0", "1-0")
    event.do("PUT", "/rounds/2")
    assert len(seated(event, 2)) == 7


def test_a_refused_list_changes_nothing(event):
    enrol("New")
    assert event.refusal("PUT", "/rounds/1", present=["New", "P1_", "Nobody"]) == (404, "not_found")
    assert event.refusal("PUT", "/rounds/1", present=["New"])[0] == 422
    assert event.refusal("PUT", "/rounds/1", present=[])[0] == 422
    assert event.refusal("PUT", "/rounds/2", present=["New", "P1_"]) == (409, "not_now")
    event.do("PUT", "/rounds/1")
    assert len(seated(event, 1)) == 6


def test_the_checklist_remembers_last_time_and_a_round_that_was_taken_back(event, admin):
    path, came = f"{event.path}/who-is-here", ["P1_", "P2_", "P4_", "P6_"]
    first = admin.get(path)
    assert len(ticked(first)) == 6
    send(admin, first, present=came)
    assert "already paired" not in words(send(admin, first, present=came))
    assert "Round 1 was already paired" in words(send(admin, first))
    event.press(admin, "rounds/1/take-back")
    assert ticked(admin.get(path)) == came
    send(admin, admin.get(path))
    event.type(1, "1-0", "1-0")
    event.add("New", connected=False)
    assert ticked(admin.get(path)) == ["New", *came]
    refused = send(admin, admin.get(path), present=["P3_"])
    assert "at least two" in words(refused)
    assert ticked(refused) == ["P3_"]


def test_latecomers_join_a_round_that_has_begun(event, admin):
    path = f"{event.path}/who-is-here"
    event.do("PUT", "/rounds/1", present=["P1_", "P2_", "P3_", "P4_"])
    event.type(1, "1-0")
    before = event.sheet(1)
    send(admin, admin.get(path), present=["P5_"])
    assert event.sheet(1) == [*before, "P5_ 1-0 None"]
    enrol("New")
    page = admin.get(path)
    for _ in range(2):
        send(admin, page, present=["New"])
    *others, last = event.sheet(1)
    assert (others, set(last.split())) == (before, {"P5_", "?", "New"})
    event.type(1, "1-0", "1-0", "1-0")
    assert ticked(admin.get(path)) == ["New", "P1_", "P2_", "P3_", "P4_", "P5_"]


def test_those_who_are_ticked_can_be_paired_by_hand(event, admin):
    page = send(admin, admin.get(f"{event.path}/who-is-here"), present=["P2_", "P5_"], by_hand="")
    send(admin, page, white="P2_", black="P5_")
    assert event.sheet(1) == ["P2_ ? P5_"]


def test_allowing_a_rematch_keeps_the_list(site, admin):
    event = Event(site, 4)
    event.do("POST", "/start")
    event.do("PUT", "/rounds/1", present=["P1_", "P2_"])
    event.type(1, "1-0")
    assert "cannot be paired" in words(send(admin, admin.get(f"{event.path}/who-is-here")))
    event.press(admin, "rounds/2/pair", rematches=True)
    assert event.sheet(2) == ["P2_ ? P1_"]


def test_a_round_robin_takes_no_list(site):
    event = Event(site, 3, "round_robin")
    event.do("POST", "/start")
    assert event.refusal("PUT", "/rounds/1", present=["P1_", "P2_"]) == (409, "not_now")


def pair_who_is_here(browser, group):
    browser.get("/tournaments")
    token = {"csrfmiddlewaretoken": browser.cookies["csrftoken"]}
    path = f"/tournaments/groups/{group_called(group).slug}/ladder"
    return browser.post(path, data=token, follow_redirects=True)


def test_a_teacher_starts_and_continues_only_their_own_groups_ladder(site):
    for name in ("Ada", "Ben", "Cyd"):
        enrol(name, "", "Robins")
    enrol("Other", "", "Wrens")
    with signed_in(site, organiser("Teacher", "Robins")) as teacher:
        assert pair_who_is_here(teacher, "Wrens").status_code in (403, 404)
        pair_who_is_here(teacher, "Robins")
        page = pair_who_is_here(teacher, "Robins")
        assert ticked(page) == ["Ada", "Ben", "Cyd"]
        assert "not in the group" in words(send(teacher, page, present=["Ada", "Other"]))
        assert "Robins ladder" in words(send(teacher, page, present=["Ada", "Ben"]))
        assert "still has 1 board without a result" in words(pair_who_is_here(teacher, "Robins"))
        ladder = Tournament.objects.get()
        assert (ladder.system, ladder.round, ladder.entrants.count()) == ("keizer", 1, 2)
    with signed_in(site, enrol("Pupil", "", "Robins")) as pupil:
        assert pair_who_is_here(pupil, "Robins").status_code == 403


def test_a_club_without_groups_has_a_ladder_in_which_every_winner_leads_every_loser(site, admin):
    names = [enrol(f"Pupil{number}").username for number in range(24)]
    admin.get("/organise")
    token = {"csrfmiddlewaretoken": admin.cookies["csrftoken"]}
    checklist = admin.post("/tournaments/ladder", data=token, follow_redirects=True)
    page = send(admin, checklist, present=names)
    ladder, winners = Tournament.objects.get(), set()
    for board in ladder.boards.all():
        tap = {"shown_white": board.white.username, "shown_black": board.black.username}
        page = press(admin, page, f"rounds/1/boards/{board.number}/result", result="1-0", **tap)
        winners.add(board.white.username)
    standings = site.get(f"/tournaments/{ladder.id}/standings")["items"]
    assert {each["player"]["name"] for each in standings[:12]} == winners
    assert "Results rated: 12." in words(press(admin, page, "confirm"))
