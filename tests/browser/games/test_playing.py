import re
from functools import partial

import chess
import pytest
from playwright.sync_api import expect

from games.models import Event
from tests.browser.windows import ANIMATED, PHONE, SHORT_PHONE, TABLET, BrowserGame, Window
from tests.harness.clients import FOOLS_MATE, SCHOLARS_MATE, eventually


def test_two_guests_play_to_mate_and_a_third_sees_the_losers_dot_turn_green(site, window):
    onlooker = window(site.url)
    onlooker.page.evaluate("window.neverReloaded = true")
    game = BrowserGame.start(partial(window, **ANIMATED), site.url)
    white, black = game.white, game.black
    losers_row = onlooker("#players li").filter(has_text=black.name)
    expect(losers_row.locator(".dot")).to_have_class("dot blue")
    expect(white("#stakes tbody tr").first).to_have_text(f"{white.name}+200−20")

    black.page.set_viewport_size(TABLET)
    game.play(SCHOLARS_MATE)

    expect(white("#headline")).to_have_text("You won · 1–0")
    expect(black("#headline")).to_have_text("You lost · 1–0")
    expect(white("#me .rating")).to_have_text("1220?")
    expect(black("#me .rating")).to_have_text("1180?")
    expect(black("#stakes .working").last).to_contain_text("1200? → 1180?")
    expect(black("#stakes .working").last).to_contain_text(
        "K 40 × (score 0 − expected 0.500) = −20"
    )
    expect(black("cg-board square.check")).to_be_visible()
    expect(black("cg-board square.last-move:visible")).to_have_count(2)
    expect(losers_row.locator(".dot")).to_have_class("dot green")
    expect(losers_row.get_by_role("img")).to_have_accessible_name("learning")
    expect(losers_row.locator(".rating")).to_have_text("1180?")
    assert onlooker.page.evaluate("window.neverReloaded")
    assert black("cg-board").bounding_box()["width"] > 0.8 * TABLET["width"]
    for side in (white, black):
        expect(side("#moves [aria-current]")).to_be_in_viewport(ratio=0.99)


def test_a_visitor_is_one_click_from_a_table_and_one_from_a_seat(site, window):
    host, guest = window(site.url), window(site.url)
    host("summary").click()
    host("#preset").select_option(label="5+3 blitz")
    host.press("Open table")
    expect(host("#seat")).to_contain_text("Waiting for an opponent to play 5+3")
    guest.press("Sit")

    game = site.get(f"/games/{guest.reach_board()}")
    assert host.reach_board() == game["id"]
    assert (game["initial"], game["increment"]) == (300, 3)


def test_a_reload_in_mid_game_loses_nothing(site, window):
    game = BrowserGame.start(window, site.url).play("e4 e5 Nf3")
    game.black.take_time_over_warnings()
    game.black.page.reload()
    game.black.reach_board()
    assert game.black.warnings_shown == 1
    game.black.expect_position(game.board)
    expect(game.white("#far .away")).to_be_empty()

    site.wait(15)
    game.play("Nc6 Bb5", Window.drag_move)
    assert site.get(f"/games/{game.id}")["status"] == "live"


def test_a_slow_reload_gets_the_whole_grace(site, window):
    game = BrowserGame.start(window, site.url).play("e4 e5")
    game.black.page.route(
        "**/game-page.js", lambda route: route.fulfill(body="", content_type="text/javascript")
    )
    game.black.take_time_over_warnings()
    game.black.page.reload()

    assert eventually(lambda: site.get(f"/games/{game.id}")["away"]["black"]) == 120_000


def test_closing_the_tab_warns_and_then_loses_after_ten_seconds(site, window):
    game = BrowserGame.start(window, site.url).play("e4 e5")
    game.black.take_time_over_warnings()
    game.black.page.close(run_before_unload=True)
    expect(game.white("#far .away")).to_have_text(re.compile(r"Away · 0:(10|0\d) to return"))
    assert game.black.warnings_shown == 1

    site.wait(10)
    expect(game.white("#detail")).to_have_text("Black left the table.")
    expect(game.white("#me .rating")).to_have_text("1220?")


def test_a_low_clock_shows_tenths_and_then_the_flag_falls(site, window):
    game = BrowserGame.start(window, site.url, minutes=0, seconds=15).play("e4 e5")
    expect(game.white("#near .clock")).to_have_text(re.compile(r"^0:\d\d\.\d$"))
    expect(game.white("#near .clock")).to_have_class(re.compile("running"))

    site.wait(15.3)
    expect(game.black("#detail")).to_have_text("White ran out of time.")
    expect(game.white("#near .clock")).to_have_text("0:00.0")
    expect(game.white("#far .clock")).to_have_text("0:15.0")


def test_a_pawn_promotes_to_the_chosen_piece_on_a_phone(site, window):
    game = BrowserGame.start(lambda url: window(url, **PHONE | {"viewport": SHORT_PHONE}), site.url)
    game.play("a4 b5 axb5 a6 bxa6 Bb7 axb7 Nc6", Window.tap_move)
    assert game.white("cg-board").bounding_box()["width"] >= 384
    for clock in ("#near .clock", "#far .clock"):
        expect(game.white(clock)).to_be_in_viewport(ratio=1)

    game.white.tap_move("b7a8")
    expect(game.white(".promotion")).to_be_visible()
    game.white.page.keyboard.press("Escape")
    game.white.expect_position(game.board)

    game.white.tap_move("b7a8")
    game.white.press("knight")
    game.board.push_san("bxa8=N")
    game.black.expect_position(game.board)

    game.black.press("Offer draw")
    game.black("#chat-form input").fill("Shall we?")
    game.black.press("Send")
    for button in ("#draw", "#resign", "#accept", "#decline", "#unread"):
        expect(game.white(button)).to_be_in_viewport(ratio=1)
    game.white("#unread").tap()
    expect(game.white("#chat-lines li")).to_be_in_viewport()
    expect(game.white("#unread")).to_be_hidden()


def test_a_premove_is_played_when_the_opponent_has_moved(site, window):
    game = BrowserGame.start(window, site.url).play("e4 e5")
    game.black.click_move("b8c6")
    expect(game.black("square.current-premove")).to_have_count(2)
    game.white.click_move("g1f3")
    game.white.expect_moves("e4 e5 Nf3 Nc6")


@pytest.mark.long
def test_castling_onto_the_rook_and_en_passant_show_the_right_position(site, window):
    game = BrowserGame.start(window, site.url).play("e4 a6 e5 d5 exd6 a5 Nf3 a4 Be2 a3")
    game.white.click_move("e1h1")
    game.board.push_san("O-O")
    game.white.expect_position(game.board)
    game.black.expect_position(game.board)


@pytest.mark.long
def test_a_casual_game_changes_nothing_and_can_be_replayed(site, window):
    game = BrowserGame.start(window, f"{site.url}/rooms/casual").play(FOOLS_MATE)
    expect(game.black("#headline")).to_have_text("You won · 0–1")
    expect(game.black("#stakes-card")).to_be_hidden()
    for side in (game.white, game.black):
        profile = site.get(f"/players/{side.name}")
        assert (profile["rating"], profile["games"], profile["wins"], profile["losses"]) == (
            1200,
            0,
            0,
            0,
        )

    viewer = window(f"{site.url}/players/{game.black.name}")
    viewer(".outcome").click()
    viewer.expect_position(game.board)
    viewer.press("First position")
    viewer.expect_position(board := chess.Board())
    for move in game.board.move_stack[:2]:
        viewer.page.keyboard.press("ArrowRight")
        board.push(move)
        viewer.expect_position(board)
    viewer.press("Flip the board")
    expect(viewer("#near .name")).to_have_text(game.black.name)
    with viewer.page.expect_download() as download:
        viewer.press("PGN")
    assert "Qh4#" in download.value.path().read_text()


def test_a_draw_is_declined_and_then_agreed(site, window):
    game = BrowserGame.start(window, site.url).play("e4 e5")
    game.white.press("Offer draw")
    expect(game.black("#detail")).to_have_text("White offers a draw.")
    expect(game.black("#far .away")).to_have_text("Offers a draw")
    game.black.press("Decline")
    expect(game.white("#detail")).to_have_text("The draw was declined.")
    game.black.press("Offer draw")
    game.black.page.set_viewport_size({"width": 375, "height": 553})
    game.black.page.evaluate("scrollTo(0, 0)")
    game.white.press("Accept draw")
    expect(game.black("#toast")).to_contain_text("Both players agreed.")
    expect(game.black("#headline")).to_have_text("Draw · ½–½")


def test_exit_table_asks_first_and_then_loses(site, window):
    game = BrowserGame.start(window, site.url).play("e4 e5")
    game.white.press("Exit table")
    game.white.press("Cancel")
    game.play("Nf3")
    game.white.press("Exit table")
    game.white.press("Exit and lose")

    expect(game.black("#detail")).to_have_text("White left the table.")
    expect(game.white.page).to_have_url(f"{site.url}/rooms/main")
    assert game.white.warnings_shown == 0


def test_a_hidden_page_gives_no_notice_of_leaving(site, window):
    game = BrowserGame.start(window, site.url).play("e4 e5")
    events = Event.objects.count()
    game.black.page.evaluate(
        """Object.defineProperty(document, "hidden", { value: true });
        document.dispatchEvent(new Event("visibilitychange"))"""
    )
    game.play("Nf3 Nc6")
    assert Event.objects.count() == events + 2


@pytest.mark.long
def test_a_move_sounds_until_sounds_are_muted_and_that_is_remembered(site, window):
    game = BrowserGame.start(window, site.url)
    count_tones = """window.tones = 0;
        const start = OscillatorNode.prototype.start;
        OscillatorNode.prototype.start = function (at) { tones++; start.call(this, at); }; 0"""
    game.white.page.evaluate(count_tones)
    game.play("e4")
    assert game.white.page.evaluate("tones") == 1

    game.white.press("Mute sounds")
    game.play("e5")
    assert game.white.page.evaluate("tones") == 1
    game.white.page.reload()
    expect(game.white("#mute")).to_have_attribute("aria-pressed", "true")


@pytest.mark.long
def test_a_link_on_the_game_page_does_not_leave_the_table(site, window):
    game = BrowserGame.start(window, site.url).play("e4 e5")
    with game.white.context.expect_page() as opened:
        game.white("#far .player").click()
    expect(opened.value.locator("#seat")).to_contain_text("Your game is in progress")
    game.play("Nf3")


def test_an_abort_leads_to_a_rematch_with_colors_swapped(site, window):
    game = BrowserGame.start(window, site.url).play("e4")
    game.white.press("Abort")
    expect(game.black("#headline")).to_have_text("Game aborted")
    expect(game.black("#no-chat")).to_have_text("There are no messages about this game.")
    game.white.press("Rematch")
    game.black.press("Accept rematch")
    for side in (game.white, game.black):
        expect(side.page).not_to_have_url(re.compile(game.id))
    BrowserGame(game.black, game.white).play("d4 d5")
