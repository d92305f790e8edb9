"""No game is lost to a page that closes unwarned, a screen that locks, or a stale premove."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_preferences import choose
from tests.browser.windows import PHONE
from tests.harness.clients import eventually

# Each sets up a browser that leaves a page without showing its warning.
UNWARNED = {
    "it has no beforeunload, as on iOS": """
      addEventListener("beforeunload", (event) => event.stopImmediatePropagation(), true);
    """,
    "the page was never touched": """
      Object.defineProperty(navigator, "userActivation", { value: { hasBeenActive: false } });
      let time = 0;
      addEventListener("beforeunload", () => { performance.now = () => (time += 1000); }, true);
    """,
    "it chose not to ask": """
      addEventListener("beforeunload", () => { performance.now = () => 0; }, true);
    """,
}
IGNORE_PREVENT_DEFAULT = "BeforeUnloadEvent.prototype.preventDefault = () => {}"
# Stands for the phone, which takes every lock away when the page is hidden.
WAKE_LOCKS = """
  window.locks = [];
  navigator.wakeLock.request = async () => {
    locks.push({ released: false, release() { this.released = true; } });
    return locks.at(-1);
  };
  window.hide = (hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    if (hidden) for (const lock of locks) lock.release();
    document.dispatchEvent(new Event("visibilitychange"));
  };
"""


class Table:
    """A casual game between White, in a browser, and Black, on a socket."""

    def __init__(self, site, window, script="", **options):
        self.site, self.me = site, window("about:blank", **options)
        self.me.page.add_init_script(script)
        self.me.page.goto(f"{site.url}/rooms/casual")
        self.black = site.guest().tab()
        terms = {"room": "casual", "initial": 300, "increment": 0, "color": "black"}
        self.me.become_guest()
        self.id = self.black.ask("table.open", **terms)["table"]
        self.me.press("Sit")
        self.me.reach_board()
        self.black.ask("game.join", game=self.id)
        self.play("c2c4", "e7e6")

    @property
    def game(self):
        return self.site.get(f"/games/{self.id}")

    def play(self, mine, reply=None):
        ply = len(self.game["moves"]) + 1
        self.me.click_move(mine)
        eventually(lambda: len(self.game["moves"]) == ply)
        if reply:
            self.black.ask("game.move", game=self.id, ply=ply + 1, uci=reply)
            expect(self.me("#moves button")).to_have_count(ply + 1)

    def premove(self, uci):
        self.me.click_move(uci)
        expect(self.me("square.current-premove:visible")).to_have_count(2)

    def expect_no_premove_after(self, sans):
        self.me.expect_moves(sans)
        expect(self.me("square.current-premove:visible")).to_have_count(0)
        self.me.page.evaluate("new Promise(requestAnimationFrame)")
        self.me.expect_moves(sans)

    def time_to_return(self):
        return eventually(lambda: self.game["away"]["white"])


@pytest.mark.parametrize("browser_that", UNWARNED)
def test_a_player_who_was_not_warned_gets_the_whole_grace(site, window, browser_that):
    table = Table(site, window, UNWARNED[browser_that])
    table.me.page.goto("about:blank")
    assert table.time_to_return() == 120_000


def test_an_old_chrome_warns_and_a_player_who_stayed_has_not_chosen_to_leave(site, window):
    table = Table(site, window, IGNORE_PREVENT_DEFAULT)
    page = table.me.page
    table.me.take_time_over_warnings()
    table.me.heeds_warnings = True
    page.evaluate("location.assign('/members')")
    eventually(lambda: page.evaluate("new Promise(setTimeout)") or table.me.warnings_shown)

    # A minute later the phone drops the tab, with no warning.
    page.evaluate("""() => {
      const now = performance.now;
      performance.now = () => now() + 60_000;
      dispatchEvent(new Event("pagehide"));
    }""")
    assert table.time_to_return() == 120_000


def test_the_screen_stays_on_until_the_game_ends(site, window):
    table = Table(site, window, WAKE_LOCKS, **PHONE)
    page, held = table.me.page, "locks.filter((lock) => !lock.released).length"
    assert page.evaluate(held) == 1
    page.evaluate("hide(true)")
    assert page.evaluate(held) == 0
    page.evaluate("hide(false)")
    assert page.evaluate(held) == 1
    table.black.ask("game.resign", game=table.id)
    expect(table.me("#headline")).to_contain_text("You won")
    assert page.evaluate(held) == 0


def test_a_premove_is_cancelled_whenever_the_position_goes_back(site, window):
    table = Table(site, window)
    me, black = table.me, table.black
    table.play("g2g3", "d7d5")
    table.play("f1g2")

    table.premove("g1f3")
    me.press("Take back")
    eventually(lambda: table.game["takeback"])
    black.ask("game.takeback", game=table.id)
    table.expect_no_premove_after("c4 e6 g3 d5")

    table.play("b2b3")
    table.premove("c1b2")
    black.ask("game.takeback", game=table.id)
    me.press("Allow takeback")
    table.expect_no_premove_after("c4 e6 g3")
    black.ask("game.move", game=table.id, ply=4, uci="f7f5")
    me.expect_moves("c4 e6 g3 f5")

    choose(me, "Confirm my moves in a game")
    me.click_move("d2d4")
    table.premove("b1c3")
    me("#withdraw-move").click()
    table.expect_no_premove_after("c4 e6 g3 f5")

    me.click_move("a2a3")
    me.expect_moves("c4 e6 g3 f5 a3")
    table.premove("h2h3")
    black.ask("game.takeback", game=table.id)
    me.press("Allow takeback")
    table.expect_no_premove_after("c4 e6 g3")
    expect(me("#confirm")).to_be_hidden()
