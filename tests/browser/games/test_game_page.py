"""The game page's layout, and what it shows beside the board."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from games.models import Game
from tests.browser.windows import ANIMATED, PHONE, BrowserGame, Window
from tests.club.organising import confirm
from tests.harness.clients import FOOLS_MATE, SCHOLARS_MATE, submit

# The least width of the board, in each window.
BOARDS = {
    (390, 720): 380,
    (568, 320): 260,
    (844, 390): 330,
    (1180, 746): 640,
    (768, 950): 640,
    (1366, 650): 540,
    (1920, 950): 800,
}
PROMOTING = "8/1P5k/8/8/8/8/6p1/K7 w - - 0 1"


def casual_game(site, window, fen=""):
    white = window(f"{site.url}/rooms/casual?fen={fen}").become_guest()
    black = window(f"{site.url}/rooms/casual").become_guest()
    if fen:
        white("[name=color]").select_option("white")
        white.press("Open table")
    else:
        white.open_table()
    black.press("Sit")
    return BrowserGame(white, black, fen)


@pytest.mark.long
def test_the_board_and_both_clocks_are_in_view_in_every_window(site, window):
    game = BrowserGame.start(window, site.url).play("e4 d5 exd5 Qxd5 Nc3 Qa5 d4 c6 Nf3 Bg4 h3 Bxf3")
    white = game.white

    def look(name, *also_in_view):
        for (width, height), least in BOARDS.items():
            white.page.set_viewport_size({"width": width, "height": height})
            white.page.reload()
            white("body[data-connected]").wait_for()
            assert white("cg-board").bounding_box()["width"] >= least, (width, height)
            for part in (
                "cg-board",
                "#near .clock",
                "#far .clock",
                "#moves [aria-current]",
                *also_in_view,
            ):
                expect(white(part)).to_be_in_viewport(ratio=0.99)
            assert white.page.evaluate("[scrollY, document.documentElement.scrollWidth]") == [
                0,
                width,
            ]
            for scheme in ("light", "dark") if (folder := os.environ.get("SCREENSHOTS")) else ():
                white.page.emulate_media(color_scheme=scheme)
                white.page.screenshot(path=Path(folder, f"{name}-{width}x{height}-{scheme}.png"))

    look("playing", "#resign", "#near .glance")
    expect(white("#opening")).to_contain_text("Scandinavian Defense")
    expect(white("#far .material")).to_have_text("♞+3")
    expect(white("#near .material")).to_be_empty()
    expect(white("#near .glance")).to_have_text("Win +20 · draw 0 · loss −20")
    game.black.press("Resign")
    game.black("dialog .danger").click()
    expect(white("#change")).to_contain_text("Your rating is now 1220? +20")
    look("ending", "#headline", "#change", "#rematch", "#again")


def test_the_score_between_the_players_counts_this_game_once_it_ends(site, window):
    ann, bob = site.member("ann"), site.member("bob")
    site.match(bob, ann).play(FOOLS_MATE)
    drawn = site.match(ann, bob).play("e4 e5")
    for tab in (drawn.white, drawn.black):
        tab.ask("game.draw", game=drawn.id)
    match = site.match(bob, ann)
    onlooker = window(f"{site.url}/games/{match.id}")
    expect(onlooker("#head-to-head")).to_contain_text("bob ½ – 1½ ann")
    match.play(SCHOLARS_MATE)
    expect(onlooker("#head-to-head")).to_contain_text("bob 1½ – 1½ ann")


def test_a_takeback_is_refused_and_then_allowed_and_time_is_given(site, window):
    game = casual_game(site, window).play("e4 e5")
    white, black = game.white, game.black
    expect(white("#takeback")).to_be_disabled()
    game.play("Qh5")
    resign = black("#resign").bounding_box()
    white.press("Take back")
    expect(black("#far .away")).to_have_text("Asks for a takeback")
    assert black("#resign").bounding_box() == resign
    black.press("Refuse")
    expect(white("#detail")).to_have_text("The takeback was refused.")
    game.play("Nc6")
    white.press("Take back")
    black.press("Allow takeback")
    for side in (white, black):
        side.expect_moves("e4 e5")
    game.board.pop(), game.board.pop()
    game.play("Nf3")
    black.press("+15 s")
    expect(white("#near .clock")).to_have_text("5:15")
    black.expect_position(game.board)


@pytest.mark.parametrize("is_flipped", [False, True])
def test_the_queen_is_offered_on_the_square_of_promotion(site, window, is_flipped):
    white = casual_game(site, window, PROMOTING).white
    if is_flipped:
        white.press("Flip the board")
    white.click_move("b7b8")
    white(".promotion").wait_for()
    queen = white(".promotion button").first.bounding_box()
    centre = queen["x"] + queen["width"] / 2, queen["y"] + queen["height"] / 2
    assert centre == pytest.approx(white.centre_of("b8"), abs=5)
    white.page.mouse.click(*white.centre_of("b7"))
    white.expect_moves("b8=N")


def test_a_position_goes_from_the_editor_to_a_game_that_black_begins(site, window):
    host, guest = window(f"{site.url}/editor"), window(f"{site.url}/rooms/casual", **PHONE)
    host.press("Clear")
    expect(host("#fault")).to_have_text("The game is already over in this position.")
    host.press("Black pawn")
    host.page.mouse.click(*host.centre_of("a1"))
    expect(host("#fault")).to_contain_text("A pawn cannot stand on rank 1")
    host.page.mouse.click(*host.centre_of("a2"))
    host.press("Move pieces")
    host.drag_move("a1h2")
    host("#turn").select_option("b")
    host.page.reload()
    fen = "4k3/8/8/8/8/8/p6p/4K3 b - - 0 1"
    expect(host("#fen")).to_have_value(fen)
    host.press("Against a person")
    host("[name=color]").select_option("white")
    host.press("Open table")
    expect(guest("#tables small-board piece")).to_have_count(4)
    guest.press("Sit")

    game = BrowserGame(host, guest, fen)
    expect(host("#headline")).to_have_text("Black to move")
    game.play("Kd7", Window.tap_move).play("Kd2")
    guest.tap_move("a2a1")
    expect(guest(".promotion")).to_be_visible()
    guest.page.touchscreen.tap(*guest.centre_of("a1"))
    expect(host("#moves li")).to_have_text(["1…Kd7", "2Kd2a1=Q"])


def test_the_computer_plays_from_a_set_position_across_a_reload(site, window):
    player = window(f"{site.url}/editor?fen=k7/8/1K6/8/8/8/8/7R w")
    player.press("The computer")
    player.page.wait_for_url("**/computer")
    player.page.reload()
    player.click_move("h1h8")
    expect(player("#headline")).to_have_text("You won · 1–0")
    expect(player(".beaten")).to_have_count(0)


def test_a_review_gives_accuracy_and_a_mistake_can_be_retried(site, window):
    match = site.match().play(SCHOLARS_MATE)
    player = window(f"{site.url}/analysis?game={match.id}", **ANIMATED)
    expect(player("#announcer")).to_contain_text("The review is done", timeout=60_000)
    white, black = (int(cell.inner_text()[:-1]) for cell in player("#slips tbody td").all()[:2])
    assert black < 60 < white
    player.press("Retry Black’s mistakes")
    expect(player("#retry-detail")).to_have_text("In the game, 3… Nf6 was a blunder.")
    expect(player("#moves .note:visible, #lines:visible")).to_have_count(0)
    player.click_move("a7a6")
    expect(player("#retry-headline")).to_have_text("Not a6")
    player("#board cg-board piece.anim").wait_for(state="detached")
    while match.board.ply() > 5:
        match.board.pop()
    player.expect_position(match.board)
    player.click_move("g7g6")
    expect(player("#retry-headline")).to_have_text("g6 is a good move")
    player.press("Finish")
    expect(player("#engine")).to_be_visible()
    assert "a6" not in player("#moves").inner_text().split()


@pytest.mark.parametrize("path", ["computer", "puzzles", "analysis"])
def test_a_phone_has_the_arrows_straight_under_a_practice_board(site, window, path):
    phone = window(f"{site.url}/{path}", **PHONE | {"viewport": {"width": 390, "height": 664}})
    for part in ("cg-board", "#previous", "#next"):
        expect(phone(part)).to_be_in_viewport(ratio=0.99)
    phone.errors.clear()  # There are no puzzles to fetch.


def test_a_game_from_a_real_board_is_replayed_and_exported_without_clocks(site, admin, window):
    site.member("Tal")
    pgn = '[Date "2025.03.14"]\n[White "Tal"]\n[Black "admin"]\n[Result "1-0"]\n\n1. e4 e5 1-0'
    confirm(admin, submit(admin, "/results/new", pasted=pgn))
    game = Game.objects.get()
    assert "1. e4 e5 1-0" in site.call("GET", f"/games/{game.id}/pgn").text

    reader = window(site.url + game.get_absolute_url())
    expect(reader("#detail")).to_contain_text("real board")
    reader.page.keyboard.press("ArrowLeft")
    expect(reader("#moves [aria-current]")).to_have_text("e4")
    expect(reader("#near .clock")).to_be_hidden()
