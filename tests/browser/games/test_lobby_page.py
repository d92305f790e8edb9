"""What the lobby's page shows and plays while a player keeps it open."""

import re

from playwright.sync_api import expect

from tests.browser.windows import PHONE, BrowserGame
from tests.harness.clients import FOOLS_MATE, SCHOLARS_MATE

# As in Safari, audio starts only while a tap or a key is being handled.
STRICT_AUDIO = """
  const Real = AudioContext;
  const inGesture = () => ["click", "touchend", "keydown"].includes(window.event?.type);
  window.AudioContext = class extends Real {
    state = inGesture() ? "running" : "suspended";
    async resume() { if (inGesture()) this.state = "running"; }
  };
  window.heard = 0;
  OscillatorNode.prototype.start = function () { heard += this.context.state === "running"; };
  OscillatorNode.prototype.stop = () => {};
"""


def test_going_back_during_a_game_counts_down_the_time_to_return(site, window):
    game = BrowserGame.start(window, site.url).play("e4 e5")
    game.black.take_time_over_warnings()
    game.black.page.go_back()
    expect(game.white("#far .away")).to_contain_text("Away")
    warning = game.black("#seat [role=timer]")
    expect(warning).to_have_text(re.compile(r"You have 0:(10|0\d) to return"))
    game.black.new_tab(f"{site.url}/games/{game.id}")
    expect(warning).to_contain_text("If you do not return to it")


def test_recent_results_follow_the_games_that_end(site, window):
    visitor = window(site.url)
    expect(visitor("#loading")).to_be_hidden()
    expect(visitor("#online")).to_have_text("0")
    expect(visitor("#results")).to_be_hidden()
    first = site.match().play(FOOLS_MATE)
    expect(visitor("#results a")).to_have_attribute("href", f"/games/{first.id}")
    site.match(room="casual").play(SCHOLARS_MATE)
    site.wait(5)
    expect(visitor("#results cg-board")).to_have_count(2)


def test_an_invitation_is_heard_long_after_the_first_tap(site, window):
    me = window(site.url, **PHONE).become_guest()
    me.page.add_init_script(STRICT_AUDIO)
    me.page.reload()
    me("body[data-connected]").wait_for()
    me("h2").first.tap()
    site.guest().tab().ask("table.open", room="main", initial=300, increment=0, invite=me.name)
    expect(me("#seat")).to_contain_text("invites you")
    assert me.page.evaluate("heard") == 2


def test_a_phone_shows_the_whole_name_of_a_set_positions_host_after_a_diamond(site, window):
    terms = {"initial": 600, "increment": 10, "fen": "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1"}
    site.member("GrandmasterGwen").tab().ask("table.open", room="casual", **terms)
    phone = window(f"{site.url}/rooms/casual", **PHONE)
    name, mark = phone("#tables .name"), phone("#tables .dot")
    assert name.evaluate("name => name.scrollWidth - name.clientWidth") == 0
    expect(mark).to_have_css("clip-path", "polygon(50% 0px, 100% 50%, 50% 100%, 0px 50%)")
