"""A second click does nothing, and no banner moves the page under the first."""

import json
from collections import Counter

import pytest
from playwright.sync_api import expect

from chessdada.players.models import Player, Token
from games.models import Game
from games.practice.models import Puzzle
from lobby.models import Report
from tests.browser.test_every_page import busy_club
from tests.browser.windows import PHONE, BrowserGame, sign_in_as_admin
from tests.daily.games import DailyGame, offered
from tests.harness.clients import PASSWORD, eventually
from tests.practice.shipped import stock_shipped_puzzles

# These are sent whatever the player does, or only ask what is so.
READINGS = {
    "pong",
    "boards.follow",
    "lobby.join",
    "room.join",
    "game.join",
    "chat.history",
    "table.watch",
}
# Counts the clicks that get through to a control, and lets any form be sent as it stands.
# If the page has redrawn itself since a button was aimed at, neither click is let through.
COUNT_CLICKS = """
window.clicksOnControls = 0;
window.aim = null;
addEventListener("click", (event) => {
  if (!aim || !event.isTrusted || !event.detail) return;
  aim.hit ??= event.detail === 1 && aim.button.contains(event.target);
  if (aim.hit) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}, true);
document.addEventListener("click", ({ target, isTrusted, detail }) => {
  if (isTrusted && detail && target.closest("button, a, input[type=submit]")) clicksOnControls++;
  if (target.form) target.form.noValidate = true;
}, true);
addEventListener("submit", (event) => aim?.submits.push(event), true);
"""
# Returns the first button in reach that is not yet done, with a name for it and its like.
NEXT_BUTTON = """async function next(done, giveUp = performance.now() + 30_000) {
  if (performance.now() > giveUp) throw new Error("A button stays held, or a dialog stays open.");
  for (const details of document.querySelectorAll("main details:not([open])")) details.open = true;
  await null; // Any button that this has moved is now held.
  let isAnyHeld = false;
  const within = document.querySelector("dialog[open]") ?? document;
  for (const button of within.querySelectorAll("button, input[type=submit]")) {
    const place = button.closest("[id], dialog")?.id ?? "page";
    const label = (button.getAttribute("aria-label") ?? (button.innerText || button.value));
    const name = `${place} ${label.split(/\\s/)[0].replace(/.*\\d.*/, "")}`;
    const inReach = button.checkVisibility({ visibilityProperty: true }) && !button.disabled;
    if (!inReach || done.includes(name) || "repeats" in button.dataset) continue;
    isAnyHeld ||= button.hasAttribute("aria-disabled");
    if (button.hasAttribute("aria-disabled")) continue;
    button.scrollIntoView({ block: "center", inline: "center" });
    const { x, y, width, height } = button.getBoundingClientRect();
    const at = [x + width / 2, y + height / 2];
    if (!button.contains(document.elementFromPoint(...at))) continue;
    [aim, clicksOnControls] = [{ button, submits: [] }, 0];
    return { name, at };
  }
  aim = null;
  if (within !== document) within.close(); // Its buttons were done when another one opened it.
  if (isAnyHeld || within !== document) {
    return new Promise(requestAnimationFrame).then(() => next(done, giveUp));
  }
}"""
# Returns how many clicks got through, or null if the first one missed its button.
CLICKS_AFTER_A_FRAME = """async () => {
  await new Promise(requestAnimationFrame);
  return aim.hit ? clicksOnControls : null;
}"""
FORMS_SENT = """() => aim.submits.filter(
  ({ defaultPrevented, target }) => !defaultPrevented && target.getAttribute("method") !== "dialog"
).length"""
MAX_MISSES = 3  # for one button


class DoubleClicker:
    """Double-clicks every button that it finds on a window's pages, and notes what each does.

    A form's request is answered with "no content", so that the page stays for its other buttons.
    """

    def __init__(self, window, site):
        self.page, self.site = window.page, site
        self.actions, self.done, self.ever_sent = [], {}, set()
        self.page.add_init_script(COUNT_CLICKS)
        self.page.on("websocket", lambda socket: socket.on("framesent", self._note_frame))
        self.page.on("filechooser", lambda _: None)

    def _note_frame(self, frame):
        if (type := json.loads(frame)["type"]) not in READINGS:
            self.actions.append(type)
            self.ever_sent.add(type)  # A frame can be reported after the next button's turn began.

    def _stay(self, route):
        if route.request.is_navigation_request():
            self.actions.append(f"{route.request.method} {route.request.url}")
            route.fulfill(status=204)
        else:
            route.fallback()

    def _has_seen_a_request(self):
        self.page.wait_for_timeout(0)  # Playwright runs a route's handler only during a call.
        return any(self.site.url in action for action in self.actions)

    def visit(self, path, ready=None):
        self.page.goto(self.site.url + path)
        if ready:
            self.page.locator(ready).first.wait_for()
        self.page.route(f"{self.site.url}/**", self._stay)
        names, misses = [], Counter()
        while button := self.page.evaluate(NEXT_BUTTON, names):
            self.actions.clear()
            self.page.mouse.dblclick(*button["at"])
            where = f"{path} {button['name']}"
            if (clicks := self.page.evaluate(CLICKS_AFTER_A_FRAME)) is None:
                misses[where] += 1
                assert misses[where] <= MAX_MISSES, where
                continue
            assert clicks == 1, where
            forms_sent = self.page.evaluate(FORMS_SENT)
            assert forms_sent <= 1, where
            if forms_sent:  # Its request is made later, and the next click would cancel it.
                eventually(self._has_seen_a_request)
            assert len(self.actions) == len(set(self.actions)), (where, self.actions)
            names.append(button["name"])
            self.done[where] = list(self.actions)
        self.page.unroute(f"{self.site.url}/**")

    def linked_pages(self, selector):
        links = self.page.locator(selector).evaluate_all("links => links.map(a => a.pathname)")
        return list(dict.fromkeys(links))


@pytest.mark.long
def test_every_button_on_the_players_pages_acts_once_on_a_double_click(site, window):
    table = busy_club(site)["table"]
    stock_shipped_puzzles()
    Puzzle.objects.exclude(id=Puzzle.objects.order_by("fen").first().id).delete()
    one = window(site.url)
    clicker = DoubleClicker(one, site)
    for path in ("/sign-in", "/register", f"/tables/{table}"):
        clicker.visit(path)

    one.page.goto(f"{site.url}/sign-in")
    one("[name=name]").fill("A_very_long_name_WWW")
    one("[name=password]").fill(PASSWORD)
    one("main button").first.click()
    one.page.wait_for_url(f"{site.url}/")
    pages = clicker.linked_pages(".masthead a")
    one.page.goto(f"{site.url}/account")
    pages += ["/account", *clicker.linked_pages("main a:not([download])"), "/players/luft"]
    pages.append(Game.objects.exclude(result="").filter(rated=True).get().get_absolute_url())
    for path in dict.fromkeys(pages):
        if path != "/":
            clicker.visit(path, "body[data-connected]")
    site.tabs[-1].ask("table.leave")  # Nobody is left to start a game with, but for the next line.
    daily = DailyGame(site.sign_in("A_very_long_name_WWW"), site.sign_in("luft"))
    offered(daily.black, daily.white), offered(daily.white)
    for path in ("/daily", f"/games/{daily.id}"):
        clicker.visit(path, "body[data-connected]")
    clicker.visit("/", "#chat-lines li")
    opponent = site.guest().tab()
    clicker.visit(
        f"/games/{start_against(opponent, one)}", "body[data-connected] #board.manipulable"
    )

    acted = {action.split()[0] for actions in clicker.done.values() for action in actions}
    assert "POST" in acted
    assert clicker.ever_sent >= {"table.pair", "table.open", "table.rematch", "game.abort"}
    assert len(clicker.done) > 60


def start_against(tab, window):
    table = tab.ask("table.open", room="casual", initial=420, increment=0, private=True)["table"]
    window.page.goto(f"{tab.site.url}/tables/{table}")
    window.press("Sit and play")
    return window.reach_board()


@pytest.mark.long
def test_every_button_in_the_admin_acts_once_on_a_double_click(site, window):
    busy_club(site)
    Player.objects.create_superuser("admin", PASSWORD)
    admin = sign_in_as_admin(window, site.url)
    clicker = DoubleClicker(admin, site)
    clicker.visit("/admin/")
    pages = clicker.linked_pages("a[href^='/admin/']")
    luft = Player.objects.named("luft").get().id
    admin.page.goto(f"{site.url}/admin/players/player/{luft}/change/")
    pages += clicker.linked_pages(f"a[href*='/player/{luft}/']")
    pages.append(f"/admin/lobby/report/{Report.objects.get().id}/change/")
    for path in dict.fromkeys(pages):
        clicker.visit(path)
    posts = [each for actions in clicker.done.values() for each in actions if "POST" in each]
    assert len(set(posts)) > 10


@pytest.mark.parametrize("screen", [{}, PHONE], ids=["mouse", "finger"])
def test_a_double_click_joins_the_queue_that_was_aimed_at_and_nothing_moves(site, window, screen):
    site.guest().tab().ask("table.pair", room="main", initial=120, increment=1)
    one = window(site.url, **screen).become_guest()
    expect(one("#tables li")).to_have_count(1)
    ten = one.page.get_by_role("button", name="10+0 Rapid")
    box = ten.bounding_box()
    at = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    if screen:
        one.page.touchscreen.tap(*at)
        one.page.touchscreen.tap(*at)
    else:
        one.page.mouse.dblclick(*at, delay=60)
    expect(one("#seat")).to_contain_text("Finding an opponent to play 10+0")
    expect(one("#tables li")).to_have_count(2)
    assert ten.bounding_box() == box
    assert not Game.objects.exists()


def test_a_double_click_selects_a_word_only_if_it_began_on_one(site, window):
    one = window(f"{site.url}/ratings")
    one("h1").evaluate("""(heading) => {
        const button = Object.assign(document.createElement("button"), { textContent: "Go" });
        button.style.position = "absolute";
        button.onclick = () => button.remove();
        heading.prepend(button);
    }""")
    box = one("h1 button").bounding_box()
    for selected in ("", "How"):
        one.page.mouse.dblclick(box["x"] + 15, box["y"] + 15)
        assert one.page.evaluate("getSelection().toString().trim()") == selected


def test_a_slow_second_click_registers_once_and_shows_the_token_that_was_made(site, window):
    one = window(site.url).become_guest()
    posts = []
    one.page.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    twice = "button => { button.click(); setTimeout(() => button.click()); }"
    one.page.goto(f"{site.url}/register")
    one("[name=name]").fill("Tal")
    one("[name=password]").fill(PASSWORD)
    one("main button").evaluate(twice)
    expect(one("#me .name")).to_have_text("Tal")

    one.page.goto(f"{site.url}/account")
    one("[name=name]").fill("A board")
    one.page.get_by_label("Play as you").check()
    one.page.get_by_role("button", name="Make token").evaluate(twice)
    bearer = {"Authorization": f"Bearer {one('#secret').input_value()}"}
    assert site.call("GET", "/me", headers=bearer).json()["name"] == "Tal"
    assert (len(posts), Token.objects.count()) == (2, 1)


def test_a_double_click_offers_one_rematch_and_steps_two_moves(site, window):
    game = BrowserGame.start(window, site.url).play("f3 e5 g4 Qh4#")
    game.white("#rematch").dblclick(delay=100)
    expect(game.black("#rematch")).to_have_text("Accept rematch")
    game.white("#previous").dblclick()
    expect(game.white("#moves [aria-current]")).to_have_text("e5")
    game.black.press("Accept rematch")
    game.white.page.wait_for_url(lambda url: game.id not in url)
    assert Game.objects.count() == 2


def test_a_double_tap_on_show_the_solution_stays_with_the_puzzle(site, window):
    stock_shipped_puzzles()
    one = window(f"{site.url}/puzzles", **PHONE)
    show = one.page.get_by_role("button", name="Show the solution")
    expect(show).to_be_enabled()
    show.scroll_into_view_if_needed()
    box, pages = show.bounding_box(), []
    one.page.on(
        "request", lambda request: request.is_navigation_request() and pages.append(request)
    )
    for _ in range(2):
        one.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(show).to_be_hidden()
    expect(one.page.get_by_role("link", name="Analyse")).to_be_visible()
    assert pages == []


# Clicks a button, as a pointer does, in the first frame in which it is shown.
CLICK_AT_ONCE = """(selector) => {
  window.clickedAtOnce = (async () => {
    const shown = () => [...document.querySelectorAll(selector)].find((each) => each.offsetWidth);
    const giveUp = performance.now() + 30_000;
    while (!shown() && performance.now() < giveUp) await new Promise(requestAnimationFrame);
    if (!shown()) return "never shown";
    const click = new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1 });
    return shown().dispatchEvent(click) ? "taken" : "dropped";
  })();
}"""


def test_a_button_that_has_just_come_takes_no_click(site, window):
    one, first, second = window(site.url).become_guest(), site.guest().tab(), site.guest().tab()
    terms = {"room": "main", "initial": 300, "increment": 0, "color": "white"}

    def outcome(selector, happen):
        one.page.evaluate(CLICK_AT_ONCE, selector)
        happen()
        return one.page.evaluate("clickedAtOnce")

    first.ask("table.open", **terms)
    id = second.ask("table.open", **terms)["table"]
    expect(one("#tables li")).to_have_count(2)
    assert outcome("#tables li:only-child button", lambda: first.ask("table.leave")) == "dropped"
    assert outcome("#seat .primary", lambda: first.ask("table.open", **terms, invite=one.name)) == (
        "dropped"
    )
    one.press("Sit")
    assert one.reach_board() == id
    second.ask("game.move", game=id, ply=1, uci="e2e4")
    one.expect_moves("e4")
    one.click_move("e7e5")
    expect(one("#draw")).to_be_enabled()
    second.take("game.moved", ply=2)

    resign = one("#resign").bounding_box()
    assert outcome("#accept", lambda: second.ask("game.draw", game=id)) == "dropped"
    assert one("#resign").bounding_box() == pytest.approx(resign, abs=1)
    assert outcome("#again", lambda: second.ask("game.resign", game=id)) == "dropped"
    assert site.get(f"/games/{id}")["reason"] == "resignation"
