import re

import pytest
from playwright.sync_api import expect

from chessdada.players.models import Player
from lobby.tournaments.models import Tournament
from ratings import audit
from tests.browser.windows import PHONE, BrowserGame
from tests.club.organising import enrol, organiser
from tests.harness.clients import FOOLS_MATE
from tests.tournaments.events import MOVES, Event, record

TAP_AS_THE_BOARDS_CHANGE = """() => new MutationObserver((_, observer) => {
  if (!document.querySelector("#boards .white").textContent.includes("P3_")) return;
  observer.disconnect();
  const tap = new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1 });
  document.querySelector("#boards button").dispatchEvent(tap);
  document.body.dataset.tapped = "";
}).observe(document.getElementById("view"), { childList: true })"""


def ratings():
    return dict(Player.objects.exclude(username="Arbiter").values_list("username", "rating"))


def podium(window):
    return window(".podium strong")


def test_a_live_swiss_of_five_with_a_late_entry_and_a_no_show(site, window_of):
    enrol("Late")
    late = window_of("Late", "/")
    expect(late("#no-tables")).to_be_visible()
    event = Event(site, 3, play="live", rounds=2)
    event.add("NoShow")
    event.tabs["NoShow"].close()  # It is so recent that they may be changing page.
    arbiter = window_of("Arbiter", event.path)
    arbiter.press("Start")
    expect(arbiter("#boards li")).to_have_text(
        [re.compile(r"P1_\s+live\s+P3_"), re.compile("Waiting for NoShow")]
    )
    arbiter.press("Watch")
    event.match(event.boards(1)[0]).play("f3 e5")
    expect(arbiter(".wall square.last-move")).to_have_count(2)

    late.press("Open")
    late.press("Enter")
    expect(late("#next")).to_contain_text("you are taken to your game in round 2")
    event.match(event.boards(1)[0]).play("g4 Qh4#")
    site.wait(60)
    site.wait(0)
    expect(late("#progress")).to_contain_text("Round 2 starts in 0:")
    late.choose("Club", "Members")
    late("body[data-connected]").wait_for()
    site.wait(30)
    late.reach_board()
    assert event.sheet(1) + event.sheet(2) == [
        "P1_ 0-1 P3_",
        "NoShow -+ P2_",
        "P3_ ? P2_",
        "Late ? P1_",
    ]
    event.match(event.boards(2)[0]).play(MOVES["1-0"])
    opponent, game = event.tabs["P1_"], event.boards(2)[1]["game"]
    late.click_move("e2e4")
    late.expect_moves("e4")
    opponent.ask("game.move", game=game, ply=2, uci="e7e5")
    opponent.ask("game.resign", game=game)
    expect(podium(late)).to_have_text(["P3_", "P2_", "Late"])
    late.press("Back to the tournament")
    expect(late("#podium strong")).to_have_text(["P3_", "P2_", "Late"])
    expect(late("#next")).to_contain_text("place 3 of 5, with 1 point. Your rating changed by +19.")
    assert ratings() == {"P1_": 1161, "P2_": 1181, "P3_": 1239, "NoShow": 1200, "Late": 1219}
    assert list(audit.faults()) == []


def test_a_round_robin_typed_on_a_phone_with_a_result_corrected(site, window_of):
    for name in ("Ada Lind", "Ben Oro", "Cy Park"):
        enrol(name.replace(" ", ""), name)
    organiser("Arbiter")
    phone = window_of("Arbiter", "/tournaments/new", **PHONE)
    phone("a", has_text="Club championship").tap()
    expect(phone("[name=clock]")).to_be_hidden()
    phone.page.get_by_role("button", name="Make the tournament").dblclick()
    phone("[name=find]").fill("park")
    expect(phone(".ticks label:visible")).to_have_count(1)
    phone("[name=find]").fill("")
    for name in ("Ada Lind", "Ben Oro", "Cy Park"):
        phone.page.get_by_label(name).check()
    phone.press("Enter the ticked players")
    expect(phone("#players li")).to_have_count(3)
    phone.press("Start")
    for round, taps in ((3, ["0–1"]), (1, ["½–½", "1–0"]), (2, ["1–0"])):
        phone.press(f"Round {round}")
        expect(phone("#view h2")).to_have_text(f"Round {round}")
        for label in taps:
            phone.page.get_by_label(f"Board 1: {label}").click()
            expect(phone.page.get_by_label(f"Board 1: {label}")).to_have_attribute(
                "aria-pressed", "true"
            )
    assert set(ratings().values()) == {1200}
    phone.press("Confirm and rate 3 results")
    phone.press("Correct board 1")
    phone.page.get_by_label("Black won").check()
    phone("[name=reason]").fill("They had swapped colours.")
    phone.press("Save the result")
    phone.press("Finish")
    expect(podium(phone)).to_have_text(["Ben Oro", "Ada Lind"])  # Cy has no point.
    phone.press("Standings")
    phone("#standings tbody a[href*='tiebreak=SB']").first.tap()
    expect(phone("#working tbody tr")).to_have_text(
        [re.compile(r"1 · Cy Park\s*0"), re.compile(r"2 · Ada Lind\s*1")]
    )
    assert ratings() == {"AdaLind": 1198, "BenOro": 1240, "CyPark": 1162}
    assert (Tournament.objects.count(), list(audit.faults())) == (1, [])


@pytest.mark.parametrize("system", ["swiss", "round_robin"])
def test_the_boards_stay_under_the_finger_while_results_are_tapped_in(site, window_of, system):
    event = Event(site, 8, system=system, **({"rounds": 3} if system == "swiss" else {}))
    event.do("POST", "/start")
    event.do("PUT", "/rounds/1")
    phone = window_of("Arbiter", event.path, **PHONE)
    button = phone.page.get_by_label("Board 1: 1–0")
    before = button.bounding_box()["y"]
    button.tap()
    expect(button).to_have_attribute("aria-pressed", "true")
    assert button.bounding_box()["y"] == pytest.approx(before, abs=1)


def test_a_tap_that_lands_just_as_another_organisers_swap_arrives_scores_nobody(
    site, window_of, admin
):
    event = Event(site, 4, rounds=2)
    event.do("POST", "/start")
    event.do("PUT", "/rounds/1")
    phone = window_of("Arbiter", event.path, **PHONE)
    phone.page.evaluate(TAP_AS_THE_BOARDS_CHANGE)
    event.press(admin, "rounds/1/swap", swap_one="P1_", swap_other="P3_")
    expect(phone("body[data-tapped]")).to_be_attached()
    phone.page.get_by_label("Board 2: 0–1").tap()
    expect(phone.page.get_by_label("Board 2: 0–1")).to_have_attribute("aria-pressed", "true")
    assert event.sheet(1) == ["P3_ ? P1_", "P4_ 0-1 P2_"]
    phone.page.get_by_label("Board 1: 1–0").tap()
    expect(phone("#boards .sign")).to_have_text(["1–0", "0–1"])


@pytest.mark.long
def test_a_round_that_mixes_online_and_real_boards(site, window_of):
    event = Event(site, 4, play="arranged", rounds=1)
    event.do("POST", "/start")
    arbiter, white, black = (window_of(name, event.path) for name in ("Arbiter", "P1_", "P3_"))
    arbiter.press("Pair round 1")
    white.press("I am ready")
    expect(black("#toast")).to_contain_text("P1_ has asked to start your game")
    black.press("Start the game")
    game = BrowserGame(white, black)
    arbiter.press("Board 2: 1–0")
    expect(arbiter.page.get_by_label("Board 1: 1–0")).to_have_count(0)
    game.play(FOOLS_MATE)
    arbiter.press("Finish")
    expect(podium(arbiter)).to_have_text(["P3_", "P4_"])
    kinds = [site.get(f"/games/{board['game']}")["kind"] for board in event.boards(1)]
    assert kinds == ["live", "recorded"]
    assert ratings() == {"P1_": 1180, "P2_": 1180, "P3_": 1220, "P4_": 1220}
    assert list(audit.faults()) == []


def test_an_arena_with_a_streak_and_a_pause(site, window_of):
    event = Event(site, 2, "arena", "live", minutes=2)
    event.do("POST", "/start")
    projector = window_of("Arbiter", f"{event.path}/projector")

    def p1_wins_and_time_passes():
        board = event.boards(1)[-1]
        event.match(board).play(MOVES["1-0" if board["white"] == "P1_" else "0-1"])
        site.wait(0)

    p1_wins_and_time_passes()
    site.wait(7)
    p1_wins_and_time_passes()
    player = window_of("P1_", event.path)
    expect(player("#next")).to_contain_text("You are on a streak")
    player.press("Pause")
    expect(player("#standings .tag")).to_have_text("paused")
    site.wait(30)
    assert len(event.boards(1)) == 2
    player.press("I am back")
    expect(player("#next")).to_contain_text("Finding your next opponent")
    site.wait(0)
    site.wait(7)
    player.reach_board()
    p1_wins_and_time_passes()
    expect(projector(".lines li")).to_have_text(["1 P1_ 8", "2 P2_ 0"])
    event.do("DELETE", "/entries/P2_", by="P2_")  # A fourth game could start while the time passes.
    site.wait(80)
    expect(podium(projector)).to_have_text(["P1_"])
    assert ratings() == {"P1_": 1254, "P2_": 1146}
    assert list(audit.faults()) == []


def test_a_tap_on_a_phone_asks_about_a_game_that_was_recorded_already(site, window_of):
    event = Event(site, 4, rounds=3)
    event.do("POST", "/start")
    event.do("PUT", "/rounds/1")
    game = record("P1_", "P3_", "1/2-1/2", event="Club night")
    phone = window_of("Arbiter", event.path, **PHONE)
    phone.page.get_by_label("Board 1: ½–½").tap()
    expect(phone("form.notice")).to_contain_text("½–½ · Club night")
    phone.page.get_by_role("button", name="It is the same game").dblclick()
    expect(phone("#boards .sign a")).to_have_attribute("href", game.get_absolute_url())
    expect(phone("#said")).to_be_empty()


def test_a_typed_name_outlasts_the_choice_of_a_preset(site, window_of):
    organiser("Arbiter")
    page = window_of("Arbiter", "/tournaments/new").page
    page.locator("[name=name]").fill("Owls & Larks")
    for preset in ("ladder", "lesson"):
        page.locator(f".starters [href*={preset}]").click()
        expect(page.locator(f"[aria-current][href*={preset}][href*=Owls]")).to_be_visible()
    expect(page.locator("[name=name]")).to_have_value("Owls & Larks")


def test_the_setup_form_shows_the_settings_of_the_chosen_system_and_way(site, window_of):
    organiser("Arbiter")
    page = window_of("Arbiter", "/tournaments/new").page

    def shown_after_choosing(value):
        page.locator(f"[type=radio][value={value}]").check()
        names = ("play", "rounds", "double", "minutes", "clock", "days")
        return [name for name in names if page.locator(f"[name={name}]").first.is_visible()]

    assert shown_after_choosing("swiss") == ["play", "rounds", "clock"]
    assert shown_after_choosing("daily") == ["play", "rounds", "days"]
    assert shown_after_choosing("round_robin") == ["play", "double", "days"]
    assert shown_after_choosing("arena") == ["minutes", "clock"]
    page.get_by_role("button", name="Make the tournament").click()
    expect(page.locator("#heading")).to_contain_text("Arena, 30 minutes")


def test_an_arena_player_pauses_and_sees_their_state_on_the_game_page(site, window_of):
    event = Event(site, 2, "arena", "live")
    event.tabs.pop("P1_").close()
    phone = window_of("P1_", event.path, **PHONE)
    event.do("POST", "/start")
    phone.reach_board()
    phone.press("Pause after this game")
    phone.press("Keep playing")
    expect(phone("#in-tournament")).to_have_text("Pause after this game")
    phone.press("Abort")
    phone.press("Abort the game")
    expect(phone("#in-tournament")).to_contain_text("so you are not being paired")
    event.do("DELETE", "/entries/P2_")
    phone.press("I am back")
    expect(phone("#in-tournament")).to_contain_text("You are in place 1 of 2, with 0 points.")
    expect(phone("#in-tournament")).to_contain_text("Finding your next opponent.")
    phone.press("Pause")
    expect(phone("#in-tournament")).to_contain_text("You have paused")
    event.do("POST", "/entries", by="P2_")
    for _ in range(8):
        site.wait(1)
    assert event.boards(1) == []


@pytest.mark.parametrize("system", ["swiss", "round_robin"])
@pytest.mark.parametrize("scrolled", [0, 300])
def test_the_boards_stay_still_when_another_device_enters_results(
    site, window_of, system, scrolled
):
    event = Event(site, 6, system)
    event.do("POST", "/start")
    event.do("PUT", "/rounds/1")
    phone = window_of("Arbiter", event.path, **PHONE)
    phone.page.evaluate(f"scrollTo(0, {scrolled})")
    place = phone("#boards").bounding_box()
    for board in (1, 2, 3):
        event.do("PUT", f"/rounds/1/boards/{board}", result="1-0")
        expect(phone("#boards [aria-pressed=true]")).to_have_count(board)
        assert phone("#boards").bounding_box() == pytest.approx(place, abs=1)
