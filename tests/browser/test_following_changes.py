"""Open pages follow what changes elsewhere, and drop nothing that was typed or shared."""

from playwright.sync_api import expect

from chessdada.club import suspension
from chessdada.club.erasing import erasure
from chessdada.players.models import Club, Player
from lobby.models import Block, Report, Table
from tests.browser.windows import BrowserGame
from tests.harness.clients import FOOLS_MATE, PASSWORD, eventually


def register(guest, name):
    guest.call("POST", "/accounts", json={"name": name, "password": PASSWORD}).raise_for_status()


def test_a_guest_who_speaks_and_registers_is_reported_and_blocked_in_every_tab(site, window):
    speaker = site.guest()
    speaker.tab().ask("chat.say", room="main", text="You are all patzers")
    one = window(site.url).become_guest()
    second = one.new_tab(site.url)
    for page in (one.page, second):
        expect(page.locator("#chat-lines li")).to_contain_text(speaker.name)
    register(speaker, "Heckler")
    one.press("Report or block Heckler")
    one("dialog [name=text]").fill("Rude to everyone")
    one.press("Block Heckler")
    expect(second.locator("#chat-lines li")).to_have_count(0)
    assert Block.objects.get().blocked.username == "Heckler"
    assert Report.objects.get().text == "Rude to everyone"

    one.page.goto(f"{site.url}/players/Heckler")
    one.press("Unblock")
    expect(second.locator("#chat-lines li")).to_contain_text("Heckler You are all patzers")


def test_a_live_game_is_listed_with_its_colours_also_if_they_were_drawn(site, window):
    one = window(site.url)
    for color in ("random", "black"):
        match = site.match(color=color)
        sides = one(f"#games [data-about='{match.id}'] .sided")
        names = [match.game[side]["name"] for side in ("white", "black")]
        expect(sides.locator(".name")).to_have_text(names)
        expect(sides.first.locator(".piece")).to_have_accessible_name("White")


def test_a_board_shows_a_new_name_and_then_the_way_to_the_rematch(site, window):
    match = site.match()
    watcher = window(f"{site.url}/games/{match.id}")
    watcher("body[data-connected]").wait_for()
    match.play(FOOLS_MATE)
    expect(watcher("#headline")).to_contain_text("Black won")
    register(match.people["black"], "Tal")
    expect(watcher("#far .name")).to_have_text("Tal")

    expect(watcher("#watch-rematch")).to_be_hidden()
    match.white.ask("table.rematch", game=match.id)
    rematch = match.black.ask("table.rematch", game=match.id)["game"]
    for _ in range(2):
        expect(watcher("#watch-rematch:visible")).to_have_attribute("href", f"/games/{rematch}")
        watcher.page.reload()


def test_erasing_a_player_and_switching_guests_chat_show_at_once(site, window):
    match = site.match(site.member("Heckler")).play(FOOLS_MATE)
    match.white.ask("chat.say", room="main", text="In the room")
    match.white.ask("chat.say", game=match.id, text="At the board")
    one = window(site.url).become_guest()
    pages = (one.page, one.new_tab(f"{site.url}/games/{match.id}"))
    for page in pages:
        expect(page.locator("#chat-lines li")).to_have_count(1)
    admin = Player.objects.create_superuser("admin", PASSWORD)
    erasure.erase(admin, Player.objects.named("Heckler").get().id)
    for allowed in (False, True):
        Club(id=1, guest_chat=allowed).save()
        for page in pages:
            expect(page.locator("#chat-lines li")).to_have_count(0)
            expect(page.locator("#chat-form")).to_be_visible(visible=allowed)
            expect(page.locator("#members-only")).to_be_visible(visible=not allowed)


def test_a_tables_link_says_when_it_closes_or_its_seat_is_taken(site, window):
    host, terms = site.guest().tab(), {"room": "main", "initial": 300, "increment": 0}
    visitor = window(f"{site.url}/tables/{host.ask('table.open', **terms)['table']}")
    visitor("body[data-connected]").wait_for()
    host.ask("table.leave")
    expect(visitor("h1:visible")).to_have_text("This table has closed")
    expect(visitor("#sit")).to_be_hidden()
    expect(visitor("main a:visible")).to_have_text("Find another game")

    table = host.ask("table.open", **terms)["table"]
    visitor.page.goto(f"{site.url}/tables/{table}")
    site.guest().tab().ask("table.sit", table=table)
    visitor.press("Watch the game")
    visitor.page.wait_for_url(f"**/games/{table}")


def test_a_refused_table_keeps_its_form_and_a_private_one_closes_only_if_asked(site, window):
    one = window(site.url)
    one("summary").click()
    one("#preset").select_option(label="3+2 blitz")
    one("[name=minutes]").fill("7")
    expect(one("#preset option:checked")).to_have_text("Custom")
    one("[name=minutes]").fill("3")
    expect(one("#preset option:checked")).to_have_text("3+2 blitz")
    typed = {"minutes": "7", "increment": "3", "min_rating": "1500", "max_rating": "1400"}
    for name, value in typed.items():
        one(f"[name={name}]").fill(value)
    one("[name=private]").check()
    one.press("Open table")
    expect(one("#toast")).to_have_text("The lowest rating is above the highest.")
    for name, value in typed.items():
        expect(one(f"[name={name}]:visible")).to_have_value(value)

    one("[name=max_rating]").fill("")
    one.press("Open table")
    one("#link").wait_for()
    one.page.goto(site.url)
    expect(one("#seat")).to_contain_text("Waiting for an opponent to play 7+3")
    inviting = {
        "room": "main",
        "initial": 60,
        "increment": 0,
        "invite": one("#me .name").inner_text(),
    }
    site.member("Tal").tab().ask("table.open", **inviting)
    expect(one("#seat > *")).to_contain_text(["invites you", "Invite a friend"])
    for button in ("10+0 Rapid", "Accept"):
        one.press(button)
        expect(one("dialog h2")).to_have_text("Close your private table?")
        one("dialog").get_by_text("Cancel").click()
    assert Table.objects.filter(initial=420).exists()
    one.press("10+0 Rapid")
    one.press("Close it")
    expect(one("#seat")).to_contain_text("Finding an opponent to play 10+0")


def test_a_suspended_guest_is_told_and_is_themselves_again_when_it_is_lifted(site, window):
    one = window(site.url).become_guest()
    one("body[data-connected]").wait_for()
    admin, guest = Player.objects.create_superuser("admin"), Player.objects.named(one.name).get()
    suspension.set_suspended(admin, guest.id, True)
    expect(one("#suspended")).to_contain_text(f"An admin has suspended {one.name}.")
    one("body[data-connected]").wait_for()
    with one.page.expect_navigation():
        one.press("10+0 Rapid")
    one.page.goto(f"{site.url}/register")
    expect(one("#suspended")).to_be_visible()
    assert Player.objects.count() == 2
    for path, beside in (("/analysis", ".panel"), (f"/games/{site.match().id}", "#status")):
        one.page.goto(site.url + path)
        notice, board, panel = (one(at).bounding_box() for at in ("#suspended", ".play", beside))
        assert notice["y"] + notice["height"] <= board["y"] <= panel["y"], path
        assert board["x"] + board["width"] < panel["x"], path
    expect(one("#chat")).to_contain_text("You cannot chat while you are suspended.")

    suspension.set_suspended(admin, guest.id, False)
    one.page.reload()
    expect(one("#me .name")).to_have_text(one.name)
    expect(one("#suspended")).to_have_count(0)


def test_new_game_queues_again_at_the_same_time_control(site, window):
    game = BrowserGame.start(window, site.url, minutes=7, increment=3).play(FOOLS_MATE)
    expect(game.white("#stakes")).to_contain_text("1180?")
    expect(game.white("#stakes")).not_to_contain_text("Down to")
    game.white.press("New opponent")
    expect(game.white("#seat")).to_contain_text("Finding an opponent to play 7+3")
    assert eventually(Table.objects.queued().first).host.username == game.white.name
