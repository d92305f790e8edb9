from playwright.sync_api import expect

from chessdada.players.models import Player
from tests.browser.games.test_game_page import PROMOTING, casual_game
from tests.browser.windows import BrowserGame
from tests.harness.clients import PASSWORD, eventually

DARK_PAPER = "rgb(27, 24, 21)"


def choose(person, *labels):
    person.press("Board preferences")
    for label in labels:
        person("dialog").get_by_label(label, exact=True).click()
    person.press("Done")


def test_a_visitors_choices_carry_over_and_then_follow_them_to_another_device(site, window):
    first = window(f"{site.url}/analysis")
    second_tab = first.new_tab(f"{site.url}/members")
    choose(first, "Dark", "Blue", "Celtic", "Sound")
    expect(second_tab.locator("body")).to_have_css("background-color", DARK_PAPER)
    first.page.goto(f"{site.url}/register")
    first("[name=name]").fill("luft")
    first("[name=password]").fill(PASSWORD)
    first("main button").click()
    eventually(
        lambda: (
            first.page.wait_for_timeout(20)
            or not first.page.evaluate("document.cookie.includes('pref')")
        )
    )
    assert Player.objects.get().preferences == {
        "theme": "dark",
        "board": "blue",
        "pieces": "celtic",
        "sound": False,
    }

    other = window(f"{site.url}/sign-in?next=/analysis")
    other("[name=username], [name=name]").fill("luft")
    other("[name=password]").fill(PASSWORD)
    other.page.keyboard.press("Enter")
    expect(other("#mute")).to_have_attribute("aria-pressed", "true")
    expect(other("body")).to_have_css("background-color", DARK_PAPER)
    picture = other("cg-board piece.white.king").evaluate(
        "at => getComputedStyle(at).backgroundImage"
    )
    assert "celtic-wk" in picture
    assert "rgb(127, 157, 181)" in other("cg-board").evaluate(
        "at => getComputedStyle(at).background"
    )


def test_a_bad_cookie_or_message_changes_nothing(site):
    for cookie in ("%7B", "%7B%22theme%22%3A%22%3Cb%3E%22%7D", "[" * 3000):
        page = site.http.get(site.url, headers={"Cookie": f"preferences={cookie}"})
        assert '"theme": "system"' in page.text
    assert site.guest().tab().refusal("player.prefer", board_size=5) == "bad_message"


def test_a_move_waits_to_be_confirmed_and_a_premove_can_be_switched_off(site, window):
    game = BrowserGame.start(window, site.url).play("e4 e5")
    white, black = game.white, game.black
    choose(white, "Confirm my moves in a game", "Show legal moves")
    choose(black, "Allow premoves")
    black.click_move("a7a6")
    white.page.mouse.click(*white.centre_of("d1"))
    expect(white("square.selected")).to_be_visible()
    expect(white("square.move-dest:visible")).to_have_count(0)
    white.page.mouse.click(*white.centre_of("h5"))
    expect(white("#confirm-move")).to_have_text("Play Qh5")
    white.press("Cancel")
    white.expect_position(game.board)
    white.click_move("g1f3")
    white.press("Play Nf3")
    black.expect_moves("e4 e5 Nf3")
    black.click_move("b8c6")
    white.expect_moves("e4 e5 Nf3 Nc6")


def test_a_pawn_always_becomes_a_queen_and_the_board_keeps_the_size_it_was_dragged_to(site, window):
    white = casual_game(site, window, PROMOTING).white
    before, handle = white("cg-board").bounding_box()["width"], white("#resize").bounding_box()
    x, y = handle["x"] + handle["width"] - 4, handle["y"] + handle["height"] - 4
    white.page.mouse.move(x, y)
    white.page.mouse.down()
    white.page.mouse.move(x - 100, y - 100, steps=3)
    white.page.mouse.up()
    choose(white, "Always promote to a queen")
    eventually(lambda: len(Player.objects.named(white.name).get().preferences) == 2)
    white.page.reload()
    white.reach_board()
    assert before - 200 < white("cg-board").bounding_box()["width"] < before - 100
    white.click_move("b7b8")
    white.expect_moves("b8=Q")
