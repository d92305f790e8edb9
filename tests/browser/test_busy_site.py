from playwright.sync_api import expect

from chessdada.live.http.request_limits import RequestLimits
from tests.harness.clients import PASSWORD


def test_a_page_and_a_form_that_are_turned_away_try_again_by_themselves(site, window):
    site.member("Tal")
    limits, pupil = site.process[RequestLimits], window("about:blank")
    room = limits.max_connections
    pupil.page.clock.install()

    def turned_away(go):
        limits.max_connections = 0
        go()
        expect(pupil("h1")).to_have_text("One moment")
        pupil.page.wait_for_load_state()
        limits.max_connections = room
        pupil.page.clock.fast_forward(10_000)

    turned_away(lambda: pupil.page.goto(f"{site.url}/sign-in"))
    pupil("[name=name]").fill("Tal")
    pupil("[name=password]").fill(PASSWORD)
    turned_away(lambda: pupil("[name=password]").press("Enter"))
    expect(pupil("#me .name")).to_have_text("Tal")
    assert len(pupil.errors) == 2 == sum("status of 503" in error for error in pupil.errors)
    pupil.errors.clear()
