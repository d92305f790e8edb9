import re

import pytest
from playwright.sync_api import expect

from chessdada.players.models import Club
from lobby.models import Block
from tests.browser.games.test_meeting import HIDE_THE_TAB
from tests.browser.windows import BrowserGame
from tests.harness.clients import FOOLS_MATE

TERMS = {"room": "main", "initial": 300, "increment": 0}


def open_and_go(host, **terms):
    tab = host.tab()
    table = tab.ask("table.open", **TERMS, **terms)["table"]
    tab.close()
    return table


def sits_sent_in_a_while(at):
    """Runs the page's timers ten seconds on, and counts its attempts to sit."""
    at.page.evaluate(
        """window.sits = 0;
        const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function (text) {
          sits += text.includes("table.sit");
          send.call(this, text);
        }; 0"""
    )
    at.page.clock.run_for(10_000)
    return at.page.evaluate("sits")


def test_an_accepted_invitation_waits_for_its_host(site, window):
    me, host = window(site.url).become_guest(), site.guest()
    table = open_and_go(host, invite=me.name)
    me.press("Accept")
    expect(me("#seat")).to_contain_text(
        "Your opponent is away just now. The game starts when you are both here."
    )
    host.tab()
    assert me.reach_board() == table


def test_an_accepted_rematch_waits_for_its_host(site, window):
    me, host = window(site.url).become_guest(), site.guest()
    tab = host.tab()
    game = tab.ask("table.open", **TERMS)["table"]
    me.press("Sit")
    me.reach_board()
    me.press("Abort")
    tab.take("seat.freed")
    rematch = tab.ask("table.rematch", game=game)["table"]
    tab.close()
    me.press("Accept rematch")
    expect(me("#seat")).to_contain_text("The game starts when you are both here.")
    host.tab()
    me.page.wait_for_url(re.compile(rematch))


def test_trying_to_sit_ends_with_stop_or_with_any_other_choice(site, window):
    me, friend = window(site.url), site.guest()
    me.page.clock.install()
    me.become_guest()
    friend.tab()
    open_and_go(site.guest())

    def invite():
        me.press(f"Invite {friend.name}")
        me.press("Send invitation")

    for choose in (lambda: me.press("Stop"), invite, lambda: me("#seat button").last.click()):
        me.press("Sit")
        expect(me("#seat")).to_contain_text("The game starts when you are both here.")
        choose()
        expect(me("#seat")).not_to_contain_text("The game starts when you are both here.")
        assert sits_sent_in_a_while(me) == 0
    expect(me("#seat")).to_be_hidden()


def test_a_hidden_tab_that_watches_a_game_is_called_to_its_own(site, window):
    watched = site.match().play("e4")
    me = window(site.url).become_guest()
    me.open_table()
    table = me("#seat a[href^='/tables/']").get_attribute("href").rpartition("/")[2]
    me.page.clock.install()
    me("#games a[aria-label^=Watch]").press("Enter")
    me.expect_moves("e4")
    expect(me("#seat")).to_contain_text("Waiting")
    me.page.evaluate(HIDE_THE_TAB)
    me.page.clock.pause_at(me.page.evaluate("Date.now() / 1000 + 1"))

    site.guest().tab().ask("table.sit", table=table)
    expect(me("#seat")).to_contain_text("Your game is in progress")
    watched.play("e5")
    me.expect_moves("e4 e5")
    assert me.page.title().startswith("Your game has started")
    me.page.clock.resume()
    me.page.wait_for_url(re.compile(table))


@pytest.mark.long
def test_a_rematch_is_announced_and_declined_or_lapses(site, window):
    game = BrowserGame.start(window, site.url).play(FOOLS_MATE)
    game.white.press("Rematch")
    expect(game.black("#announcer p").last).to_have_text(f"{game.white.name} offers a rematch.")
    game.black.press("Decline the rematch")
    expect(game.white("#toast")).to_have_text(f"{game.black.name} declined.")
    expect(game.black("#headline")).to_be_focused()

    game.white.press("Rematch")
    expect(game.black("#rematch")).to_have_text("Accept rematch")
    expect(game.black("#rematch-closed")).to_be_hidden()
    site.wait(61)
    expect(game.white("#rematch-closed:visible")).to_contain_text("has expired")
    expect(game.black("#rematch-closed:visible")).to_contain_text("is no longer open")


def test_an_inviter_is_blocked_from_the_banner(site, window):
    me, pest = window(site.url).become_guest(), site.guest()
    tab = pest.tab()
    tab.ask("table.open", **TERMS, invite=me.name)
    for path in ("/computer", "/analysis"):
        me.page.goto(site.url + path)
        me("#seat").wait_for()
        arrows = me(".tools").bounding_box()
        assert arrows["y"] + arrows["height"] <= me("#seat").bounding_box()["y"], path
    me.press(f"Block {pest.name}")
    me.press("Cancel")
    assert not Block.objects.exists()
    me.press(f"Block {pest.name}")
    me.press("Block")
    expect(me("#seat")).to_be_hidden()
    assert tab.refusal("table.open", **TERMS, invite=me.name) == "forbidden"


def test_chat_that_is_turned_on_shows_its_history(site, window):
    site.guest().tab().ask("chat.say", room="main", text="Good evening")
    club = Club.current()
    club.chat = False
    club.save()
    me = window(site.url)
    expect(me("#no-tables")).to_be_visible()
    expect(me("#chat")).to_be_hidden()
    club.chat = True
    club.save()
    site.wait(1)
    expect(me("#chat-lines bdi")).to_have_text(["Good evening"])
