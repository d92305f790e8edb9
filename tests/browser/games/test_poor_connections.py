import re

import pytest
from playwright.sync_api import expect

from tests.browser.windows import LAN_NAME, BrowserGame
from tests.harness.clients import FOOLS_MATE, eventually
from tests.harness.network import Network
from tests.live.test_outages import locked


@pytest.mark.long
def test_a_silent_network_is_shown_and_the_move_is_sent_again(site, window):
    with Network(site.port) as network:
        white, black = window(network.url).become_guest(), window(site.url).become_guest()
        clock = white.page.clock
        clock.install()
        white.open_table(minutes=3, increment=2)
        black.press("Sit")
        game = BrowserGame(white, black).play("e4")
        clock.pause_at(white.page.evaluate("Date.now() / 1000 + 1"))
        game.play("e5")

        network.dropping = True
        white.click_move("g1f3")
        clock.run_for(1500)
        expect(white("#headline")).to_have_text("Sending your move…")
        clock.run_for(4000)
        expect(white("#connection")).to_have_text("The connection was lost. Reconnecting…")
        expect(white("#headline")).to_have_text("Reconnecting")
        site.wait(8)
        assert site.get(f"/games/{game.id}")["moves"] == ["e2e4", "e7e5"]
        network.dropping = False
        clock.run_for(6000)  # The page gives up on the connection that it tried in the silence.
        clock.resume()

        black.expect_moves("e4 e5 Nf3")
        expect(white("#connection")).to_be_hidden()
        assert site.get(f"/games/{game.id}")["clock"]["white"] == 174_000
        white.page.close()
        white.errors[:] = [error for error in white.errors if "WebSocket" not in error]


def test_pages_carry_on_by_themselves_after_a_restart(site, window):
    game = BrowserGame.start(window, site.url).play("e4 e5")
    site.stop()
    expect(game.white("#connection")).to_be_visible()
    site.freeze(600)
    site.start()

    for side in (game.white, game.black):
        expect(side("#connection")).to_be_hidden()
    game.play("Nf3 Nc6")
    assert site.get(f"/games/{game.id}")["clock"]["white"] == 300_000
    for side in (game.white, game.black):
        side.errors[:] = [error for error in side.errors if "WebSocket" not in error]


@pytest.mark.long
def test_a_private_link_waits_for_a_host_who_is_offline(site, window):
    host = window(site.url).become_guest()
    host.open_table(private=True)
    link = host("#link").input_value()
    host.page.close()
    eventually(lambda: not site.process.connections)
    site.wait(120)

    guest = window(link)
    guest.press("Sit and play as a guest")
    expect(guest("#progress")).to_contain_text("Your opponent is away just now.")
    host.page = host.new_tab(link)
    BrowserGame(host, guest).play("e4 e5")


def test_a_game_and_copy_link_work_by_a_lan_name_over_plain_http(site, window, settings):
    settings.ALLOWED_HOSTS = ["*"]  # As `serve --host 0.0.0.0` sets it.
    host = window(f"http://{LAN_NAME}:{site.port}").become_guest()
    assert host.page.evaluate("[navigator.clipboard, crypto.randomUUID]") == [None, None]
    host.open_table(private=True)
    host("body[data-connected] #copy").click()
    expect(host("#toast")).to_contain_text("The link has been copied")

    host.page.evaluate("document.querySelector('main').append(document.createElement('textarea'))")
    host("textarea").press("ControlOrMeta+v")
    expect(host("textarea")).to_have_value(re.compile(rf"^http://{LAN_NAME}:\d+/tables/\w+$"))

    guest = window(host("textarea").input_value())
    guest.press("Sit and play as a guest")
    BrowserGame(host, guest).play(FOOLS_MATE)
    expect(guest("#me .rating")).to_have_text("1220?")


def test_the_page_says_so_and_stops_its_clocks_while_nothing_can_be_stored(site, window):
    game = BrowserGame.start(window, site.url).play("e4 e5")
    with locked():
        site.freeze(4)
        expect(game.black("#connection")).to_contain_text("The server cannot save right now")
        expect(game.black("#headline")).to_have_text("Paused")
        expect(game.black(".clock.running")).to_have_count(0)
        game.white.click_move("g1f3")
    game.black.expect_moves("e4 e5 Nf3")
    expect(game.black("#connection")).to_be_hidden()
    expect(game.black("#headline")).to_have_text("Your move")
