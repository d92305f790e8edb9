"""A line of chat is seen when it comes, and is never lost in silence when it is sent."""

from playwright.sync_api import expect

from lobby.models import Line, Report
from tests.browser.games.test_meeting import say
from tests.browser.windows import BrowserGame
from tests.harness.clients import FOOLS_MATE, eventually

# The page's sockets hear nothing, not even their hello, until `letThrough()` is called.
HOLD_THE_SOCKET = """
  const { set } = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
  const open = new Promise((resolve) => { window.letThrough = resolve; });
  Object.defineProperty(WebSocket.prototype, "onmessage", {
    set(listener) { set.call(this, listener && ((event) => open.then(() => listener(event)))); },
  });
"""


def not_yet_connected(site, window):
    me = window(site.url).become_guest()
    me.page.add_init_script(HOLD_THE_SOCKET)
    me.page.reload()
    return me


def test_a_line_typed_before_the_page_is_connected_is_sent_once_it_is(site, window):
    say(me := not_yet_connected(site, window), "Hello")
    expect(me("#chat-waiting")).to_be_visible()
    expect(me("#chat-form input")).to_have_value("Hello")
    me.page.evaluate("letThrough()")
    expect(me("#chat-lines bdi")).to_have_text(["Hello"])
    expect(me("#chat-waiting")).to_be_hidden()
    expect(me("#chat-form input")).to_have_value("")


def test_a_waiting_line_that_is_edited_waits_to_be_sent_again(site, window):
    say(me := not_yet_connected(site, window), "Hello")
    me("#chat-form input").fill("Hello, every")
    me.page.evaluate("letThrough()")
    me("body[data-connected]").wait_for()
    expect(me("#chat-form input")).to_have_value("Hello, every")
    assert Line.objects.count() == 0


def test_nothing_can_be_typed_before_the_script_that_would_send_it_has_come(site, window):
    me, held = window(site.url).become_guest(), []
    me.page.route("**/lobby/chat.js", lambda route: held.append(route))
    me.page.reload(wait_until="commit")
    expect(me("#chat-form input")).to_be_disabled()
    eventually(lambda: me.page.evaluate("true") and held)[0].continue_()
    say(me, "Hello")
    expect(me("#chat-lines bdi")).to_have_text(["Hello"])


def test_a_report_that_could_not_be_sent_keeps_its_words(site, window):
    game, me = site.match(), not_yet_connected(site, window)
    me.page.goto(f"{site.url}/games/{game.id}")
    me.press("Report game")
    me("dialog input").fill("They are stalling")
    me.press("Report")
    expect(me("dialog[open]")).to_contain_text("could not be reached")
    me.page.evaluate("letThrough()")
    me("body[data-connected]").wait_for()
    me.press("Report")
    assert eventually(Report.objects.first).text == "They are stalling"


def test_a_new_line_is_seen_after_the_ending_has_made_the_chat_smaller(site, window):
    game = BrowserGame.start(window, site.url)
    for number in range(8):
        say((game.white, game.black)[number % 2], f"Line {number}")
        expect(game.white("#chat-lines li")).to_have_count(number + 1)
    game.play(FOOLS_MATE)
    expect(game.white("#change")).to_contain_text("Your rating is now")
    say(game.black, "Good game")
    expect(game.white("#chat-lines li", has_text="Good game")).to_be_in_viewport(ratio=0.9)

    game.white("#chat-log").evaluate("""log => new Promise((done) => {
      log.addEventListener("scroll", done);
      log.scrollTop = 0;
    })""")
    say(game.black, "Another?")
    expect(game.white("#chat-lines li")).to_have_count(10)
    expect(game.white("#chat-lines li").first).to_be_in_viewport()
