"""The bell counts what a player has not read, on whatever page they have open."""

from playwright.sync_api import expect

from tests.browser.games.test_daily import visit
from tests.daily.games import offered
from tests.harness.clients import eventually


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
