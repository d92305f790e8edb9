"""Tournaments whose results are typed."""

import csv
import io
import re

import chess.pgn
import pytest
from django.core.management import CommandError
from django.utils.html import strip_tags

from chessdada.players.models import Player
from games.models import Game
from lobby.tournaments import rounds
from lobby.tournaments.models import Board, Round
from ratings import audit
from tests.club.organising import enrol, organiser, send, set_club, signed_in, words
from tests.harness.clients import submit
from tests.ratings.results import command
from tests.tournaments import published
from tests.tournaments.events import Event


def rating(name):
    return Player.objects.named(name).get().rating


@pytest.fixture
def swiss(site):
    event = Event(site, 5, rounds=3)
    assert event.do("POST", "/start")["round"] == 0
    event.do("PUT", "/rounds/1")
    return event


def test_typed_results_change_freely_and_are_rated_when_the_round_closes(swiss):
    assert swiss.sheet(1) == ["P1_ ? P3_", "P4_ ? P2_", "P5_ 1-0 None"]
    assert swiss.do("PUT", "/rounds/1")["boards"] == swiss.boards(1)
    swiss.type(1, "0-1")
    assert swiss.refusal("PUT", "/rounds/2") == (409, "not_now")
    swiss.type(1, "1-0", "-+")
    assert (rating("P1_"), Game.objects.count()) == (1200, 0)
    swiss.do("PUT", "/rounds/2")
    assert [rating(f"P{n}_") for n in range(1, 6)] == [1220, 1200, 1180, 1200, 1200]
    game = swiss.site.get(f"/games/{swiss.boards(1)[0]['game']}")
    assert (game["kind"], game["event"], game["round"]) == ("recorded", "Open", "1")


def test_a_rated_result_can_be_corrected_and_a_player_removed(swiss):
    swiss.type(1, "1-0", "1-0")
    second = swiss.do("PUT", "/rounds/2")
    assert swiss.refusal("PUT", "/rounds/1/boards/1", result="0-1") == (422, "bad_message")
    for _ in range(2):
        swiss.do("PUT", "/rounds/1/boards/1", result="0-1", reason="Misheard")
    assert (rating("P1_"), rating("P3_"), swiss.points["P3_"] >= 1) == (1180, 1220, True)
    assert swiss.do("GET", "/rounds/2") == second
    assert list(audit.faults()) == []

    swiss.do("DELETE", "/entries/P1_?remove=true")
    assert swiss.refusal("POST", "/entries", by="P1_") == (403, "forbidden")
    swiss.type(2, "1-0", "1-0")
    assert "P1_" not in str(swiss.do("PUT", "/rounds/3"))


def test_leaving_rejoining_and_sitting_out_earn_nothing(swiss):
    swiss.type(1, "1-0", "1-0")
    swiss.do("DELETE", "/entries/P3_", by="P3_")
    assert swiss.refusal("PUT", "/rounds/2/byes/P2_", by="P2_", points=0.5) == (403, "forbidden")
    assert swiss.refusal("PUT", "/rounds/1/byes/P2_", by="P2_", points=0) == (409, "not_now")
    assert swiss.refusal("PUT", "/rounds/2/byes/P1_", by="P2_", points=0) == (403, "forbidden")
    swiss.do("PUT", "/rounds/2/byes/P2_", by="P2_", points=0)
    swiss.add("Late", connected=False)
    swiss.do("PUT", "/rounds/1/byes/Late", points=0.5)
    paired = str(swiss.do("PUT", "/rounds/2"))
    assert ("P2_" in paired, "P3_" in paired, "Late" in paired) == (False, False, True)
    swiss.do("POST", "/entries", by="P3_")
    assert [swiss.points[name] for name in ("P2_", "P3_", "Late")] == [0, 0, 0.5]


def test_a_small_swiss_asks_its_organiser_at_a_dead_end(site, admin):
    event = Event(site, 4, rounds=5)
    assert "Make it a round robin" in admin.get(event.path).text
    event.do("POST", "/start")
    for round in (1, 2, 3):
        event.do("PUT", f"/rounds/{round}")
        event.type(round, "1-0", "1/2-1/2")
    assert event.refusal("PUT", "/rounds/4") == (409, "no_pairing")
    assert event.now["status"] == "running"
    assert "Round 4 cannot be paired" in admin.get(event.path).text
    assert len(event.do("PUT", "/rounds/4", rematches=True)["boards"]) == 2
    event.type(4, "1-0", "1-0")
    page = admin.get(f"{event.path}/by-hand")
    assert "exactly one board" in send(admin, page, white=["P1_", "P2_"], black=["P3_", "P3_"]).text
    send(admin, page, white=["P4_", "P2_"], black=["P3_", "P1_"])
    assert event.sheet(5) == ["P4_ ? P3_", "P2_ ? P1_"]


def test_the_organiser_changes_a_round_only_until_it_has_begun(swiss, admin):
    def press(button, **fields):
        return words(swiss.press(admin, button, **fields))

    press("rounds/1/swap", swap_one="P3_", swap_other="P5_")
    assert swiss.sheet(1) == ["P1_ ? P5_", "P4_ ? P2_", "P3_ 1-0 None"]
    press("rounds/1/take-back")
    press("keep-apart", apart_one="P1_", apart_other="P3_")
    press("set-rounds", rounds=4)
    press("rounds/1/pair")
    assert (swiss.sheet(1)[0], swiss.now["rounds"]) == ("P1_ ? P4_", 4)
    assert "P1_ and P3_ are kept apart" in press("rounds/1/swap", swap_one="P4_", swap_other="P3_")
    tap = "rounds/1/boards/1/result?shown_white=P1_&shown_black=P4_"
    press(tap, result="1-0")
    assert "This board has changed" in press(tap, result="0-1")
    assert "Round 1 has begun" in press("rounds/1/take-back")
    assert "can be finished but not deleted" in press("delete")
    for junk in ("nothing", "rounds/x/pair", "rounds/1/boards/result", "__init__"):
        assert swiss.press(admin, junk).status_code == 404
    huge, other = 10**30, "rounds/1/boards/2/result?shown_white=P2_&shown_black=P3_"
    before = swiss.sheet(1)
    assert "There is no round" in press(f"rounds/{huge}/pair")
    assert "has no board" in press(f"rounds/{huge}/boards/{huge}/result", result="1-0")
    assert "This field is required" in press(other)
    assert "cannot have that result" in press(tap, result="2-0", shown_result="1-0")
    assert swiss.sheet(1) == before


def test_a_latecomer_can_play_the_bye_and_both_are_told(swiss, admin):
    swiss.add("Late")
    swiss.type(1, "1-0")
    send(admin, admin.get(f"{swiss.path}/rounds/1/boards/3"), opponent="Late")
    assert swiss.sheet(1)[2] == "P5_ ? Late"
    said = swiss.tabs["Late"].take("warning")["message"]
    assert said == "Round 1 of Open: you have Black against P5_, on board 3."


def test_finishing_drops_a_round_that_was_not_played_with_its_bye(swiss):
    swiss.type(1, "1-0", "1-0")
    after_one = swiss.points
    swiss.do("PUT", "/rounds/2")
    assert (swiss.do("POST", "/finish")["round"], swiss.points) == (1, after_one)
    assert "XXR 1" in swiss.call("GET", "/trf").text


def test_a_pairing_is_made_again_if_an_entry_changes_meanwhile(site, monkeypatch):
    event, answer = Event(site, 4), rounds.answer
    event.do("POST", "/start")

    def answer_after_a_late_entry(*asked, **options):
        monkeypatch.undo()
        event.add("Late", connected=False)
        return answer(*asked, **options)

    monkeypatch.setattr(rounds, "answer", answer_after_a_late_entry)
    event.do("PUT", "/rounds/1")
    assert event.sheet(1)[-1] == "Late 1-0 None"


def test_a_round_that_fails_as_it_is_stored_leaves_nothing_and_is_paired_once(swiss, monkeypatch):
    swiss.type(1, "1-0", "1-0")
    with monkeypatch.context() as patch:
        patch.setattr(Board.objects, "bulk_create", lambda boards: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            rounds.pair(swiss.id, 2)
    assert (Round.objects.count(), Game.objects.count()) == (1, 0)
    tournament, task = rounds.question(swiss.id, 2)
    for _ in range(2):
        rounds.store(swiss.id, task, rounds.answer(tournament, task), None)
    assert (Round.objects.count(), Board.objects.count(), Game.objects.count()) == (2, 6, 2)


def test_a_round_robin_shows_every_round_and_rates_what_is_confirmed(site):
    event = Event(site, 3, "round_robin")
    assert event.do("POST", "/start")["rounds"] == 3
    assert [event.sheet(round) for round in (1, 2, 3)] == [
        ["P2_ ? P3_"],
        ["P1_ ? P2_"],
        ["P3_ ? P1_"],
    ]
    assert event.refusal("POST", "/entries", name="Arbiter") == (409, "not_now")
    event.type(3, "1-0")
    assert rating("P3_") == 1200
    event.do("POST", "/confirm")
    event.type(1, "1/2-1/2")
    assert (rating("P3_"), Game.objects.count()) == (1220, 1)
    assert event.do("POST", "/finish")["status"] == "finished"
    assert (event.points, Game.objects.count()) == ({"P3_": 1.5, "P2_": 0.5, "P1_": 0}, 2)


def test_an_unrated_tournament_records_no_game(site):
    event = Event(site, 2, "round_robin", rated=False)
    event.do("POST", "/start")
    event.type(1, "1-0")
    assert event.do("POST", "/finish")["room"] == "casual"
    event.type(1, "0-1")
    assert (event.points, Game.objects.count()) == ({"P2_": 1, "P1_": 0}, 0)


def test_voiding_in_the_admin_asks_what_the_board_scores(swiss, admin):
    swiss.type(1, "1-0", "1-0")
    swiss.do("PUT", "/rounds/2")
    game = swiss.boards(1)[0]["game"]
    assert admin.get(f"/results/{game}/correct").headers["Location"].endswith("/rounds/1/boards/1")
    page = admin.get(f"/admin/void/?game={game}")
    assert "What should Open, round 1, board 1 score?" in page.text
    assert "This field is required" in send(admin, page, reason="An engine").text
    send(admin, page, reason="An engine", **{game: "-+"})
    swiss.do("POST", "/finish")
    assert (swiss.sheet(1)[0], rating("P1_"), rating("P3_")) == ("P1_ -+ P3_", 1200, 1200)
    assert list(audit.faults()) == []


def test_the_command_that_voids_needs_each_boards_new_score(swiss):
    swiss.type(1, "1-0", "1-0")
    swiss.do("PUT", "/rounds/2")
    first, second = (board["game"] for board in swiss.boards(1)[:2])
    void = ("void_game", second, first, "--reason", "An engine")
    for scores, complaint in (
        ([], "board 2 score. It is P4_ against P2_. Give --score"),
        (["--score=0F-1F"], "board 1 score. It is P1_ against P3_. Give --score"),
        (["--score=0-1"] * 3, "Give --score only once for each"),
        (["--score=2-0"], "invalid choice"),
    ):
        with pytest.raises(CommandError, match=complaint):
            command(*void, *scores)
    assert not Game.objects.filter(voided=True).exists()
    command(*void, "--score", "0F-1F", "--score", "1/2-1/2")
    assert "Nothing changed" in command(*void)
    assert swiss.sheet(1)[:2] == ["P1_ 1/2-1/2 P3_", "P4_ -+ P2_"]
    assert (rating("P1_"), rating("P4_"), list(audit.faults())) == (1200, 1200, [])


@pytest.mark.parametrize("rated", [False, True])
def test_the_pgn_has_each_typed_result_once_whether_or_not_it_is_rated(site, rated):
    event = Event(site, 5, name='The "Open"', rated=rated)
    Player.objects.named("P1_").update(full_name="Ada Lind")
    event.do("POST", "/start")
    for round, typed in ((1, ("1-0", "+-")), (2, ("1/2-1/2",))):
        event.do("PUT", f"/rounds/{round}")
        event.type(round, *typed)
    file = io.StringIO(event.call("GET", "/games.pgn").text)
    games = [game.headers for game in iter(lambda: chess.pgn.read_game(file), None)]
    assert [(tags["Round"], tags["Result"]) for tags in games] == [("1", "1-0"), ("2", "1/2-1/2")]
    assert (games[0]["WhiteFullName"], games[0]["Event"]) == ("Ada Lind", games[1]["Event"])
    assert "Ada Lind" not in site.call("GET", f"{event.path}/games.pgn").text


@pytest.mark.parametrize(
    ("club", "shown"),
    [
        ({}, False),
        ({"members_only": True}, False),
        ({"real_names": "members"}, False),  # A guest could enter, and may not see the names.
        ({"real_names": "members", "members_only": True}, True),
        ({"real_names": "everyone"}, True),
    ],
)
def test_the_projector_shows_only_the_names_that_every_player_may_see(swiss, admin, club, shown):
    swiss.do("POST", "/entries", name="admin")
    for name, full_name in (("P1_", "Ada Lind"), ("admin", "Ben Oro")):
        Player.objects.named(name).update(full_name=full_name)
    set_club(**club)
    assert "Ada Lind" in admin.get(swiss.path).text
    page = admin.get(f"{swiss.path}/projector").text.partition("<main")[2]
    assert ("Ada Lind" in page, "Ben Oro" in page, "P3_" in page) == (shown, shown, True)


def test_the_suspended_and_the_erased_are_not_paired_and_their_results_stay(swiss, admin):
    swiss.type(1, "1-0", "1-0")
    first, second = (Player.objects.named(name).get().id for name in ("P1_", "P2_"))
    submit(admin, f"/admin/players/player/{first}/erase/", name="P1_")
    submit(admin, f"/admin/players/player/{second}/suspend/", wanted="suspend")
    seated = {
        each[color]
        for each in swiss.do("PUT", "/rounds/2")["boards"]
        for color in ("white", "black")
    }
    assert seated == {"P3_", "P4_", "P5_", None}
    assert swiss.points[f"Erased-{first}"] == 1


def test_the_exports(swiss):
    Player.objects.named("P1_").update(full_name="=Łucja Wójcik")
    swiss.type(1, "1-0", "--")
    swiss.do("PUT", "/rounds/2")
    report = swiss.call("GET", "/trf").text
    assert "Wojcik, =Lucja" in report
    assert "Wojcik" not in swiss.site.call("GET", f"{swiss.path}/trf").text
    assert published.read(report).pairings[:2] == ((1, 1, 3, "1-0"), (1, 4, 2, "--"))
    rows = list(
        csv.DictReader(io.StringIO(swiss.call("GET", "/standings.csv").content.decode("utf-8-sig")))
    )
    assert list(rows[0]) == ["rank", "name", "full_name", "rating", "points", "BH-C1", "BH", "SB"]
    assert "'=Łucja Wójcik" in [row["full_name"] for row in rows]
    assert swiss.call("GET", "/games.pgn").text.count('[Event "Open"]') == 1
    first = swiss.do("GET", "/standings?limit=3")
    assert len(swiss.do("GET", f"/standings?cursor={first['next']}")["items"]) == 2


def test_a_groups_organiser_runs_only_that_groups_tournaments(site):
    enrol("Pupil", "", "5B")
    enrol("Outsider")
    teacher = site.sign_in(organiser("Teacher", "5B").username)
    terms = {"name": "Class cup", "system": "swiss", "play": "board", "rated": True}
    assert teacher.call("POST", "/tournaments", json=terms).status_code == 403
    id = teacher.call("POST", "/tournaments", json=terms | {"group": "5b"}).json()["id"]
    path = f"/tournaments/{id}/entries"
    assert [
        teacher.call("POST", path, json={"name": name}).status_code
        for name in ("Pupil", "Outsider")
    ] == [200, 403]
    assert site.sign_in("Outsider").call("POST", path).status_code == 404
    everyones = Event(site, 2)
    assert teacher.call("POST", f"{everyones.path}/start").status_code == 403
    with signed_in(site, Player.objects.named("Teacher").get()) as browser:
        everyones.press(browser, "start")
    assert everyones.now["status"] == "planned"


@pytest.mark.parametrize(
    ("terms", "field"),
    [
        ({"system": "arena"}, "play"),
        ({"name": " "}, "name"),
        ({"rounds": 0}, "rounds"),
        ({"initial": 1}, "initial"),
        ({"tiebreaks": ["BH", "XYZ"]}, "tiebreaks"),
        ({"room": "casual"}, "room"),
        ({"starts_at": "0001-01-01T00:00:00Z"}, "starts_at"),
    ],
)
def test_bad_terms_are_refused_by_their_field(site, terms, field):
    body = {"name": "Open", "system": "swiss", "play": "board", "rated": True} | terms
    answer = site.sign_in(organiser("Arbiter").username).call("POST", "/tournaments", json=body)
    assert (answer.status_code, answer.json()["field"]) == (422, field)


def test_guests_enter_unless_the_organiser_says_not_and_bots_never(site):
    guest, bot = site.guest(), enrol("Engine")
    Player.objects.filter(id=bot.id).update(bot=True)
    for event, status in ((Event(site), 200), (Event(site, guests=False), 403)):
        assert guest.call("POST", f"{event.path}/entries").status_code == status
        assert event.refusal("POST", "/entries", name="Engine") == (403, "forbidden")


def test_the_working_of_a_direct_encounter_lists_the_games_among_those_who_are_level(site):
    event = Event(site, 4, system="round_robin")
    event.do("POST", "/start")
    event.type(1, "1-0", "1-0")
    event.type(2, "1-0", "0-1")
    assert event.points == {"P2_": 2, "P1_": 1, "P4_": 1, "P3_": 0}
    page = site.page(f"{event.path}?view=standings&tiebreak=DE&of=P4_").text
    assert re.findall(r'row">(\d) · <bdi>(\w+)</bdi></th><td>(.)', page) == [("1", "P1_", "0")]


@pytest.mark.parametrize(
    ("tiebreaks", "expected"),
    [
        (["BWG"], ["1 P2_ 1 point On tie-break", "2 P1_ 1 point"]),
        (["WIN"], ["1 P1_ 1 point", "1 P2_ 1 point"]),
    ],
)
def test_the_podium_says_who_is_ahead_only_on_a_tiebreak(site, tiebreaks, expected):
    event = Event(site, 4, rounds=1, rated=False, tiebreaks=tiebreaks)
    event.do("POST", "/start")
    event.do("PUT", "/rounds/1")
    assert event.sheet(1) == ["P1_ ? P3_", "P4_ ? P2_"]
    event.type(1, "1-0", "0-1")
    event.do("POST", "/finish")
    places = re.findall(r'<li class="card place-.*?</li>', site.page(event.path).text, re.DOTALL)
    assert [" ".join(strip_tags(each).split()) for each in places] == expected


def test_the_rating_list_tells_an_organiser_of_results_that_are_not_rated_yet(site, admin):
    event, notice = Event(site, 2), "are not rated yet"
    event.do("POST", "/start")
    event.do("PUT", "/rounds/1")
    event.type(1, "1-0")
    assert notice in admin.get("/rating-list").text
    assert notice not in site.http.get(f"{site.url}/rating-list").text
    event.do("POST", "/finish")
    assert notice not in admin.get("/rating-list").text
