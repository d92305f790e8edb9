"""A page claims only what is so."""

import re

from playwright.sync_api import expect

from chessdada.players.models import Club, Player
from ratings.corrections import Opening
from tests.browser.windows import PHONE, BrowserGame
from tests.harness.clients import FOOLS_MATE, PASSWORD
from tests.ratings.results import GROUNDS

CUT_OFF = """elements => elements
  .filter(each => each.scrollWidth > each.clientWidth + 1 && each.clientWidth > 0)
  .map(each => each.innerText)"""


def test_a_clock_stops_and_is_called_unknown_while_the_server_is_away(site, window):
    game = BrowserGame.start(window, site.url, minutes=0, seconds=47).play("e4 e5")
    site.stop()
    expect(game.white("#detail")).to_contain_text("If the server is down, you lose no time")
    expect(game.white("#near .clock")).to_have_text(re.compile(r"^0:[34]\d\?$"))
    expect(game.white(".clock.running")).to_have_count(0)
    site.start()
    site.wait(0)
    expect(game.white("#near .clock.running")).to_have_text(re.compile(r"^0:[34]\d$"))
    for side in (game.white, game.black):
        side.errors[:] = [error for error in side.errors if "WebSocket connection" not in error]


def test_an_abort_names_who_caused_it_and_its_warning_outlasts_the_page(site, window, limits_on):
    one, host = window(site.url).become_guest(), site.guest().tab()
    for way_out in ("Abort", "Exit table"):
        terms = {"room": "main", "initial": 300, "increment": 0, "color": "white"}
        table = host.ask("table.open", **terms)["table"]
        one.page.goto(f"{site.url}/tables/{table}")
        one.press("Sit and play")
        one.reach_board()
        one.press(way_out)
        if way_out == "Abort":
            expect(one("#detail")).to_contain_text("You left or did not move.")
    one("#room").wait_for()
    expect(one("#toast")).to_contain_text("One more aborted game")
    watcher = window(f"{site.url}/games/{table}")
    expect(watcher("#detail")).to_contain_text("Black left or did not move.")


def test_an_invitation_says_that_its_player_is_offline_and_then_that_they_declined(site, window):
    tal, one = site.member("Tal"), window(site.url).become_guest()
    one.page.goto(f"{site.url}/players/Tal")
    expect(one("main")).to_contain_text("No game yet.")
    expect(one("main")).not_to_contain_text("Find one")
    one("body[data-connected]").wait_for()
    one.press("Invite to a game")
    one.press("Send invitation")
    expect(one("#seat")).to_contain_text("Tal is offline")
    tab = tal.tab()
    expect(one("#seat")).to_contain_text("Waiting for Tal to play 10+0")
    tab.ask("table.decline", table=tab.hello["invitations"][0]["id"])
    expect(one("#toast")).to_have_text("Tal declined.")


def test_the_leaderboard_shows_my_row_and_whole_names_on_a_phone(site, window):
    for number in range(60):
        Player.objects.create(username=f"Member_of_the_year{number:02}", rating=2500, draws=20)
    one = window(f"{site.url}/sign-in?next=/leaderboard", **PHONE)
    site.member("Tal")
    Opening(Player.objects.named("Tal").get(), 2063, 30).apply(GROUNDS)
    one("[name=name]").fill("Tal")
    one("[name=password]").fill(PASSWORD)
    one("main button").first.click()
    expect(one("thead th:visible")).to_have_text(["Place", "Player", "Rating", "Games", "Change"])
    assert one("td .name").evaluate_all(CUT_OFF) == []
    one.press("Show my row")
    expect(one("tr[aria-current] > :visible")).to_have_text(["61", "Tal", "2063", "30", ""])
    expect(one("tr[aria-current]")).to_be_in_viewport()

    one.page.goto(f"{site.url}/players/Tal")
    expect(one("#games summary")).to_contain_text("2063")
    expect(one("#games .gain")).to_have_count(0)


def test_no_link_or_name_is_cut_off_by_a_long_club_name_or_a_narrow_screen(site, window):
    Club(id=1, name="The Upper Whitworth Schools Chess League").save()
    match = site.match().play(FOOLS_MATE)
    one = window(site.url, viewport={"width": 1100, "height": 800}).become_guest()
    assert one(".masthead nav, #me .name").evaluate_all(CUT_OFF) == []
    phone = window(
        f"{site.url}/games/{match.id}", **{**PHONE, "viewport": {"width": 360, "height": 740}}
    )
    expect(phone(".side .loss")).to_be_visible()
    assert phone("main .name").evaluate_all(CUT_OFF) == []


def test_signing_in_leads_back_to_the_whole_address_but_not_to_a_password_page(site, window):
    match = site.match(site.member("Tal")).play(FOOLS_MATE)
    one = window(site.url)
    for start, end in {
        f"/players/Tal?opponent={match.people['black'].name}": None,
        "/password/saved": "/",
    }.items():
        one.context.clear_cookies()
        one.page.goto(site.url + start)
        one(".who").get_by_text("Sign in").click()
        one("[name=name]").fill("Tal")
        one("[name=password]").fill(PASSWORD)
        one("main button").first.click()
        one.page.wait_for_url(site.url + (end or start))

    one.page.goto(f"{site.url}/account")
    one.press("Add an email")
    one("[name=email]").fill("tal@club.test")
    for password in ("a wrong guess", PASSWORD):
        assert Player.objects.named("Tal").get().email == ""
        one("[name=password]").fill(password)
        one.press("Save email")
    expect(one("#email")).to_have_text("Your email is tal@club.test.")
