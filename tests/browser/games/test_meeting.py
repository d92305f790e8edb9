import re

from playwright.sync_api import expect

from chessdada.club.erasing import erasure
from chessdada.players.models import Player
from lobby.models import Line, Mute, Report, Room
from tests.browser.windows import BrowserGame
from tests.harness.clients import FOOLS_MATE, eventually

HIDE_THE_TAB = """
  Object.defineProperty(document, "hidden", { value: true });
  window.rung = 0;
  OscillatorNode.prototype.start = () => window.rung++;
  OscillatorNode.prototype.stop = () => {};
"""


def switch_chat_in_every_room(on):
    """Save each room as the admin site does. `update()` would publish no change."""
    for room in Room.objects.all():
        room.chat = on
        room.save()


def say(at, text):
    at("#chat-form input").fill(text)
    at("#chat-form input").press("Enter")


def test_two_visitors_are_paired_by_one_click_each_and_then_swap_colours(site, window):
    one, other = window(site.url), window(site.url)
    one.press("5+3 Blitz")
    expect(one("#seat")).to_contain_text("Finding an opponent to play 5+3")
    expect(other("#tables")).to_contain_text("Somebody is ready to play")
    other.press("5+3 Blitz")
    first = one.reach_board()
    white_first = one("#board.orientation-white").count()
    game = BrowserGame(*(one, other)[:: 1 if white_first else -1]).play(FOOLS_MATE)

    game.white.press("Rematch")
    game.black.press("Accept rematch")
    for side in (one, other):
        side.page.wait_for_url(lambda url: first not in url)
    BrowserGame(game.black, game.white).play("e4")


def test_an_invitation_is_declined_and_another_accepted_in_a_hidden_tab(site, window):
    host, guest = window(site.url).become_guest(), window(site.url).become_guest()
    host("#search").fill(guest.name[3:].upper())
    expect(host("#players li")).to_have_count(1)
    host.press(f"Invite {guest.name}")
    host.press("Send invitation")
    expect(guest("#seat")).to_contain_text("invites you to a rated 10+0 game")
    guest.press("Decline")
    expect(host("#toast")).to_have_text(f"{guest.name} declined.")

    host.page.goto(f"{site.url}/players/{guest.name}")
    host("body[data-connected]").wait_for()
    host.press("Invite to a game")
    host("dialog [name=color]").select_option("white")
    host.press("Send invitation")
    host.page.evaluate(HIDE_THE_TAB)
    guest.press("Accept")
    expect(host.page).to_have_title(re.compile("^Your game has started"))
    assert host.page.evaluate("rung") > 0
    host.press("Return to your game")
    BrowserGame(host, guest)


def test_chat_with_a_report_a_block_and_a_mute(site, window):
    kind, rude = window(site.url).become_guest(), window(site.url).become_guest()
    say(rude, "<b>patzer</b>")
    expect(kind("#chat-lines bdi")).to_have_text(["<b>patzer</b>"])
    kind.press(f"Report or block {rude.name}")
    kind("dialog input").fill("Name-calling")
    kind.press("Report")
    eventually(Report.objects.filter(text="Name-calling").exists)

    kind.press(f"Report or block {rude.name}")
    kind.press(f"Block {rude.name}")
    expect(kind("#chat-lines li")).to_have_count(0)
    say(rude, "Still here")
    eventually(lambda: Line.objects.count() == 2)
    say(kind, "Anyone for a game?")
    expect(kind("#chat-lines bdi")).to_have_text(["Anyone for a game?"])
    rude.open_table()
    expect(kind("#tables .barred")).to_have_text("You blocked this player")

    Mute.objects.create(player=Player.objects.named(rude.name).get())
    say(rude, "Hello?")
    expect(rude("#toast")).to_contain_text("You are muted")
    expect(rude("#chat-form input")).to_have_value("Hello?")
    kind("#me a").click()
    kind.press(f"Unblock {rude.name}")
    expect(kind("#blocked button")).to_have_count(0)


def test_a_spectator_finds_a_game_and_is_not_heard_until_it_ends(site, window):
    game = BrowserGame.start(window, site.url).play("f3 e5")
    site.guest().tab().ask("table.open", room="main", initial=60, increment=0, min_rating=1500)
    fan = window(site.url).become_guest()
    expect(fan("#tables .barred")).to_have_text("Your rating is too low")
    fan.press("Blitz")
    expect(fan("#tables li")).to_have_count(0)
    fan("#games a[aria-label^=Watch]").press("Enter")
    expect(game.white("#spectators")).to_contain_text("1 watching")
    say(fan, "Not g4!")
    expect(fan("#chat-lines bdi")).to_have_count(1)
    say(game.black, "Your move")
    expect(game.white("#chat-lines bdi")).to_have_text(["Your move"])
    game.play("g4 Qh4#")
    fan.expect_moves(FOOLS_MATE)
    expect(game.white("#chat-lines bdi")).to_have_text(["Not g4!", "Your move"])

    switch_chat_in_every_room(False)
    expect(game.white("#chat")).to_be_hidden()
    switch_chat_in_every_room(True)
    expect(game.white("#chat")).to_be_visible()
    expect(game.white("#chat-lines bdi")).to_have_text(["Not g4!", "Your move"])


def test_a_page_says_so_when_its_player_is_signed_out_from_elsewhere(site, window):
    me = window(site.url).become_guest()
    me("body[data-connected]").wait_for()
    admin = Player.objects.create_superuser("Arbiter")
    erasure.erase(admin, Player.objects.get(guest=True).id)
    expect(me("#toast")).to_have_text("You have been signed out.")
    expect(me("#me")).to_have_count(0)


def test_a_game_by_keyboard_alone_is_announced_and_its_ratings_are_hidden(site, window):
    opponent = (host := site.guest()).tab()
    game = opponent.ask("table.open", room="main", initial=60, increment=0, color="black")["table"]
    me = window(site.url)
    keys = me.page.keyboard

    def tab_to(selector, key="Enter"):
        me(selector).wait_for()
        for _ in range(60):
            keys.press("Tab")
            if me(selector).evaluate("element => element === document.activeElement"):
                return keys.press(key)
        raise AssertionError(f"Tab never reaches {selector}.")

    def type_in(text, heard):
        keys.type(f"{text}\n")
        expect(me("#announcer p").last).to_contain_text(heard)

    tab_to("#tables .primary")
    me.reach_board()
    tab_to(".masthead [data-preferences]")
    tab_to("dialog [name=hides_ratings]", "Space")
    keys.press("Escape")
    tab_to("#typing input", "End")
    expect(me(".rating:visible, #stakes-card:visible")).to_have_count(0)
    eventually(Player.objects.filter(preferences__hides_ratings=True).exists)

    type_in("e5", "is not a legal move")
    for ply, (typed, heard, reply) in enumerate(
        [
            ("e2e4", "White pawn e2 to e4.", "e7e5"),
            ("bc4", "White bishop f1 to c4.", "b8c6"),
            ("nc3", "White knight b1 to c3.", "a7a6"),
            ("Qh5", "White queen d1 to h5.", "g8f6"),
        ]
    ):
        type_in(typed, heard)
        eventually(lambda ply=ply: len(site.get(f"/games/{game}")["moves"]) == 2 * ply + 1)
        opponent.ask("game.move", game=game, ply=2 * ply + 2, uci=reply)
        expect(me("#announcer p").last).to_contain_text(f"{reply[:2]} to {reply[2:]}")
    site.wait(45)
    host.tab().join(game)  # Any event brings the page's clocks up to the test's.
    expect(me("#announcer")).to_contain_text("Your time is running out")
    type_in("ne2", "Do you mean Nce2 or Nge2?")
    type_in("board", "Black: king e8, queen d8, rooks a8 h8")
    type_in("Qf7", "You won")
    expect(me("#announcer")).to_contain_text("queen h5 takes pawn on f7, checkmate.")
    expect(me("#stakes-card")).to_contain_text("1220?")
