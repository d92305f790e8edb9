"""A game is rated once, and for the people who played it, unless an answer says otherwise."""

import re

import pytest
from django.core.management import CommandError
from django.utils import timezone

from chessdada.players.models import Player
from games.models import Game
from ratings import audit
from ratings.corrections import Void
from tests.club import workbooks
from tests.club.imports.test_results_layouts import GAMES, PLAIN, UNDATED, recorded, run, table
from tests.club.organising import confirm, enrol, send, upload, words
from tests.harness.clients import FOOLS_MATE
from tests.ratings.results import GROUNDS
from tests.tournaments.events import Event

__all__ = ["run"]

PAGE, HEADER = "/results/new", "Date,White,Black,Result\n"
SPRING = table("Date;White;Black;Result;Event;Round", *PLAIN, form="14/03/2025;{};{};{};Spring;1")
OLIVERS = HEADER + (
    "2025-03-14,Oliver Smith,Ivy Moss,1-0\n"
    "2025-03-14,Jo Park,Oliver Smith,1-0\n"
    "2025-03-21,Oliver Smith,Oliver Smith,0-1\n"
)


@pytest.fixture
def olivers(run):
    enrol("Ollie", "Oliver Smith", "5B")
    enrol("Oli", "Oliver Smith", "6C")


def sides():
    return [game[1:3] for game in recorded()]


def test_each_line_of_a_namesake_is_asked_about_and_the_two_can_meet(admin, olivers):
    asked = upload(admin, PAGE, OLIVERS)
    assert "Oliver Smith (Ollie) 5B · rated 1200 · no games yet" in words(asked)
    answers = {"2:white": "Ollie", "3:black": "Oli", "4:white": "Oli", "4:black": "Ollie"}
    assert set(re.findall(r'name="answer-(\d:\w+)"', asked.text)) == set(answers)
    confirm(admin, send(admin, asked, **{f"answer-{key}": each for key, each in answers.items()}))
    assert sides() == [("Ollie", "IvyM"), ("JoP", "Oli"), ("Oli", "Ollie")]


def test_one_answer_can_be_the_same_for_all_lines(run, olivers):
    with pytest.raises(
        CommandError, match=r"--white 2=USERNAME.* --player 'Oliver Smith=USERNAME'"
    ):
        run(OLIVERS)
    with pytest.raises(CommandError, match=r"list\.\nLine 4: Who had White"):
        run(OLIVERS, "--player", "Oliver Smith=Ollie")
    run(OLIVERS, "--player", "Oliver Smith=Ollie", "--white", "4=Oli", "--black", "4=Ollie")
    assert sides() == [("Ollie", "IvyM"), ("JoP", "Ollie"), ("Oli", "Ollie")]


def test_a_class_beside_a_name_tells_namesakes_apart(run, olivers):
    run(f"{HEADER}2025-03-14,Oliver Smith (6C),Oliver Smith 5b,1-0")
    assert sides() == [("Oli", "Ollie")]


def test_a_first_name_is_not_taken_for_the_one_who_got_it_as_a_handle(run, importing):
    importing("players", "Name\nOliver\nOliver")
    with pytest.raises(CommandError, match=r"Who had White in “Oliver” .*Oliver2"):
        run(f"{HEADER}2025-03-14,Oliver,Ivy Moss,1-0")


def test_names_in_another_order_are_told_apart_only_if_the_files_order_is_plain(run):
    enrol("WangL", "Wang Li")
    enrol("LiW", "Li Wang")
    with pytest.raises(CommandError, match="Who had Black in “Moss Ivy” against “Li Wang”"):
        run(f"{HEADER}2025-03-14,Moss Ivy,Li Wang,1-0")
    run(f'{HEADER}2025-03-14,Ivy Moss,Li Wang,1-0\n2025-03-14,Jo Park,"Li, Wang",1-0')
    assert sides() == [("IvyM", "LiW"), ("JoP", "WangL")]


def test_a_suspended_member_is_named_as_such_and_his_namesake_gets_no_game(run, olivers):
    Player.objects.filter(username__in=["JoP", "Oli"]).update(is_active=False)
    with pytest.raises(
        CommandError, match=r"(?s)Jo Park \(JoP\) is suspended.*Line 2: Who had White"
    ):
        run(OLIVERS)


def test_the_games_of_unknown_names_can_be_left_out(run):
    run(f"{SPRING}14/03/2025;A Visitor;Jo Park;1-0", "--skip", "unknown")
    assert recorded() == GAMES


@pytest.mark.parametrize(
    "again",
    [
        [SPRING.replace("Spring", "Spring Cup")],
        [SPRING.replace("Spring;1", "Spring;2")],
        [SPRING.replace("14/03", "15/03")],
        [SPRING.replace("14/03/2025", "20/11/2024")],
        [SPRING.replace("1-0", "0-1")],
        [UNDATED, "--date", "2025-06-30"],
    ],
)
def test_an_edited_file_is_refused_until_an_option_settles_it(run, again):
    run(SPRING)
    Void(Game.objects.earliest("started_at").id).apply(GROUNDS)
    with pytest.raises(
        CommandError, match=r"Line 2: .* may be a game that is recorded.* --again 2"
    ):
        run(*again)
    assert "Nothing changed" in run(*again, "--skip", "repeats")
    assert "Games recorded: 1." in run(*again, "--again", "2", "--skip", "repeats")


def test_a_file_that_is_read_again_with_its_day_and_month_swapped_is_asked_about(run):
    run(text := f"{HEADER}04/03/2025,IvyM,JoP,1-0", "--dates", "dmy")
    with pytest.raises(CommandError, match="recorded already"):
        run(text, "--dates", "mdy")


@pytest.mark.parametrize("way", ["page", "command"])
def test_a_corrected_file_can_replace_a_wrong_result_and_a_wrong_name(admin, run, way):
    enrol("DiR", "Di Roe")
    run(SPRING)
    corrected = SPRING.replace("1-0", "0-1").replace(";Al Wu;Ivy", ";Di Roe;Ivy")
    with pytest.raises(
        CommandError, match=r"Line 4: .* correction of Al Wu against Ivy.* --correct 4"
    ):
        run(corrected)
    if way == "page":
        answers = {f"answer-{line}:game": "corrected" for line in (2, 4)}
        preview = send(admin, upload(admin, PAGE, corrected), **answers)
        confirm(admin, preview)
        confirm(admin, preview)
        assert f"Jo Park 1 1161 {Player.objects.get(username='JoP').rating}" in words(preview)
    else:
        run(corrected, "--correct", "2", "--correct", "4")
    standing = Game.objects.filter(voided=False).values_list("white__username", "result")
    assert sorted(standing) == [("DiR", "1/2-1/2"), ("IvyM", "0-1"), ("JoP", "0-1")]
    assert "Nothing changed" in run(corrected)
    assert list(audit.faults()) == []


def test_a_file_that_has_grown_by_a_rematch_needs_no_question(run):
    run(SPRING)
    assert "Games recorded: 1." in run(f"{SPRING}15/03/2025;Ivy Moss;Jo Park;1-0;Spring;1")


def test_a_copy_of_a_sheet_is_asked_about(run):
    rows = [line.split(";") for line in SPRING.splitlines()]
    saved = workbooks.of_sheets({"Spring": rows, "Spring (2)": rows})
    with pytest.raises(CommandError, match="may be the game on line 2 of “Spring”"):
        run(saved)
    run(saved, "--skip", "repeats")
    assert recorded() == GAMES
    assert "Nothing changed" in run(saved, "--skip", "repeats")


def test_the_sites_own_pgn_is_known(site, admin, importing):
    ada, ben = site.member("Ada"), site.member("Ben")
    opening = "a3 a6 b3 b6 c3 c6 "
    for rated in (True, False, True):
        site.match(ada, ben, rated=rated).play(opening + FOOLS_MATE)
    site.match(site.guest(), ben, rated=False).play(FOOLS_MATE)
    Void(Game.objects.filter(rated=True).first().id).apply(GROUNDS)
    assert "4 games were recorded before" in importing(
        "results", site.page("/api/games/user/Ben").text
    )
    pgn = re.sub(r"\[Site .*\n", "", site.page("/api/games/user/Ada").text)
    assert "no new game to record" in upload(admin, PAGE, pgn).text
    with pytest.raises(CommandError, match="a game that they played on this site"):
        importing("results", f"{HEADER}{timezone.localdate()},Ada,Ben,0-1")
    assert Game.objects.count() == 4


def test_a_result_that_was_tapped_on_a_board_is_asked_about(site, admin, importing):
    event = Event(site, 4, rounds=3)
    event.do("POST", "/start")
    event.do("PUT", "/rounds/1")
    event.type(1, "1-0", "0-1")
    assert "2 games were recorded before" in importing(
        "results", event.call("GET", "/games.pgn").text
    )
    with pytest.raises(CommandError, match="a result on a tournament’s board"):
        importing("results", event.call("GET", "/trf").text)
    game = {"white": "P1_", "black": "P3_", "result": "1-0"}
    refused = event.arbiter.call("POST", "/results", json={"games": [game]})
    assert (refused.status_code, "`again`" in refused.json()["message"]) == (422, True)

    day = timezone.localdate()
    asked = confirm(admin, upload(admin, PAGE, f"{HEADER}{day},P1_,P3_,1-0\n{day},P4_,P2_,0-1"))
    assert "Is this game counted already?" in asked.text
    confirm(admin, send(admin, asked, **{"answer-3:game": "another", "answer-all:games": "same"}))
    event.do("POST", "/finish")
    assert sorted(sides()) == [("P1_", "P3_"), ("P4_", "P2_"), ("P4_", "P2_")]
