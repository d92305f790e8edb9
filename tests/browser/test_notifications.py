"""The bell counts what a player has not read, on whatever page they have open."""

from playwright.sync_api import expect

from chessdada.players import accounts
from tests.browser.games.test_daily import visit
from tests.club.organising import enrol, set_club
from tests.daily.games import offered
from tests.harness.clients import eventually
from tests.notifications.test_telling import row
from tests.tournaments.events import Event

PHONE = {"width": 375, "height": 700}


def test_the_bell_counts_an_offer_until_its_list_has_been_seen(site, window):
    ann, ben = site.member("Ann"), site.member("Ben")
    at, other_tab = visit(window, ben), visit(window, ben, "/daily")
    expect(at("#bell strong")).to_be_hidden()
    eventually(lambda: len(site.process.connections) == 2)
    offered(ann, ben)
    expect(at("#bell strong")).to_have_text("1")
    expect(other_tab("#bell strong")).to_have_text("1")
    at("#bell").click()
    expect(at("#notifications li")).to_contain_text("Ann offers you a rated game")
    expect(other_tab("#bell strong")).to_be_hidden()


def test_an_open_list_shows_what_arrives_and_what_is_withdrawn(site, window):
    ann, ben = site.member("Ann"), site.member("Ben")
    at = visit(window, ben, "/notifications")
    id = offered(ann, ben)
    expect(at("#notifications li")).to_contain_text("Ann offers you")
    expect(at("#bell strong")).to_be_hidden()
    expect(at("#notifications .tag")).to_have_text("new")
    ann.call("DELETE", f"/daily/offers/{id}")
    expect(at("#notifications li")).to_contain_text("That offer has closed")


def test_namesakes_are_told_apart_in_the_masthead_and_in_an_invitation(site, window):
    set_club(real_names="members")
    for handle in ("SamT", "SamT2"):
        enrol(handle, "Sam Taylor")
    at = visit(window, site.sign_in("SamT2"), "/players/SamT")
    expect(at("#me .name")).to_have_text("Sam Taylor (SamT2)")
    at.press("Invite to a game")
    expect(at("dialog[open]")).to_contain_text("Invite Sam Taylor (SamT)")
    at.page.set_viewport_size(PHONE)
    assert at("#me .name").evaluate("name => name.scrollWidth <= name.clientWidth")


def test_final_standings_fit_a_phone_with_whole_words(site, window):
    set_club(real_names="members")
    event = Event(site, 4, rounds=1)
    for number, name in enumerate(["Chloe Featherstonehaugh", "Sam Taylor", "Sam Taylor"], 1):
        accounts.change_full_name(row(event.people[f"P{number}_"]).id, name, by_organiser=True)
    event.do("POST", "/start")
    event.do("PUT", "/rounds/1")
    event.type(1, "1-0", "1/2-1/2")
    event.do("POST", "/finish")
    at = visit(window, event.people["P2_"], f"{event.path}?view=standings", viewport=PHONE)
    assert at(".scrolls").evaluate("box => box.scrollWidth <= box.clientWidth")
    assert (
        at("#standings bdi", has_text="Chloe").evaluate("name => name.getClientRects().length") < 3
    )
