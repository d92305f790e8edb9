"""The lobby's small boards and invitations, and the masthead."""

import json

import chess
from playwright.sync_api import expect

from chessdada.players.models import Club, Player
from tests.browser.windows import sign_in_as_admin
from tests.harness.clients import PASSWORD, eventually
from tests.practice.shipped import stock_shipped_puzzles


def test_a_small_board_moves_and_is_followed_only_while_it_is_in_view(site, window):
    match, follows = site.match().play("e4"), []
    visitor = window("about:blank", viewport={"width": 390, "height": 500})

    def note(frame):
        if (message := json.loads(frame))["type"] == "boards.follow":
            follows.append(message["games"])

    visitor.page.on("websocket", lambda socket: socket.on("framesent", note))
    visitor.page.goto(site.url)
    expect(visitor("#games li")).to_have_count(1)
    expect(visitor("#games piece")).to_have_count(0)
    visitor("#games small-board").scroll_into_view_if_needed()
    expect(visitor("#games piece")).to_have_count(32)
    match.play("d5 exd5")
    expect(visitor("#games piece")).to_have_count(31)
    visitor.page.evaluate("scrollTo(0, 0)")
    eventually(lambda: visitor.page.wait_for_timeout(20) or follows == [[match.id], []])


def test_the_puzzle_of_the_day_is_the_one_on_its_small_board(site, window):
    stock_shipped_puzzles()
    visitor = window(site.url)
    fen = visitor("#puzzle small-board").get_attribute("fen")
    visitor("#puzzle").click()
    expect(visitor("#moves button")).to_have_count(1)
    visitor.expect_position(chess.Board(fen))


def test_an_invitation_takes_any_time_control(site, window):
    invited = site.member("luft").tab()
    host = window(site.url).become_guest()
    host.press("Invite luft")
    host("dialog [name=time]").select_option("other")
    host("dialog [name=minutes]").fill("7.5")
    host("dialog [name=increment]").fill("4")
    host.press("Send invitation")
    table = invited.take("table.invited")["table"]
    assert (table["initial"], table["increment"]) == (450, 4)


def test_the_masthead_never_clips_and_its_menus_reach_every_page(site, window):
    Player.objects.create_superuser("admin", PASSWORD)
    Club.objects.update_or_create(id=1, defaults={"name": "The Worshipful Company of Woodpushers"})
    admin = sign_in_as_admin(window, site.url)
    admin.page.goto(f"{site.url}/members")
    for width in (320, 390, 641, 768, 993, 1100, 1366):
        admin.page.set_viewport_size({"width": width, "height": 700})
        assert admin.page.evaluate("document.documentElement.scrollWidth") == width
        expect(admin(".who .aside")).to_be_in_viewport(ratio=0.99)
        admin.press("Practise" if width > 992 else "Menu")
        for link in admin("#menu a:visible, #menu button:visible").all():
            expect(link).to_be_in_viewport(ratio=0.99)
        expect(admin("#menu [href='/editor']")).to_be_visible()
        admin.page.keyboard.press("Escape")
        expect(admin("#menu [href='/editor']")).to_be_hidden()
