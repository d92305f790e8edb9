"""A player's device tells them of a game while they are doing something else."""

import json

import pytest
from playwright.sync_api import expect

from chessdada.notifications.models import Device
from games.models import Game
from tests.browser.windows import LAN_NAME, PHONE
from tests.club.organising import enrol
from tests.daily.games import DailyGame
from tests.harness.clients import eventually

WHOLE_CHROMIUM = True
BLITZ = {"room": "main", "initial": 300, "increment": 3}
READY = "An opponent is ready for your game of 5+3. Come back to start it."
SET_HIDDEN = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
# Chromium's own subscription would be with Google, so the test's push service takes its place.
SUBSCRIBE_ON_LOOPBACK = """(given) => {
  const unsubscribe = async () => localStorage.removeItem("made");
  const made = { ...given, toJSON: () => given, unsubscribe };
  PushManager.prototype.getSubscription = async () => (localStorage.made ? made : null);
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    localStorage.made = applicationServerKey;
    return made;
  };
}"""
SHOWN = """async () => (await inTurn(() => self.registration.getNotifications()))
  .map((each) => [each.body, each.data.url])"""


@pytest.fixture
def ann(site, push, window_of):
    """A phone that would allow notifications, with the `device` that its push service knows."""
    enrol("Ann")
    phone = window_of("Ann", "/", **PHONE)
    phone.device = push.new_browser()
    phone.context.grant_permissions(["notifications"])
    phone.context.add_init_script(
        f"({SUBSCRIBE_ON_LOOPBACK})({json.dumps(phone.device.subscription)})"
    )
    phone.page.reload()
    phone("body[data-connected]").wait_for()
    return phone


def shown(window):
    return window.context.service_workers[-1].evaluate(SHOWN)


def deliver(site, page, message):
    """Hand a decrypted push to the service worker, as the browser does when one arrives."""
    tools, registrations = page.context.new_cdp_session(page), []
    tools.on("ServiceWorker.workerRegistrationUpdated", registrations.append)
    tools.send("ServiceWorker.enable")
    eventually(lambda: page.evaluate("1") and registrations)
    id = registrations[-1]["registrations"][0]["registrationId"]
    given = {"origin": site.url, "registrationId": id, "data": json.dumps(message)}
    tools.send("ServiceWorker.deliverPushMessage", given)


def test_a_hidden_tab_is_told_of_an_opponent_and_the_game_waits_for_its_player(site, push, ann):
    ann("[data-initial='300'][data-increment='3']:is(button)").tap()
    ann.press("Notify me")
    expect(ann("#seat")).to_contain_text("This device will notify you when there is an opponent.")
    assert ann.page.evaluate("localStorage.made") == push.site_key
    ann.page.evaluate(SET_HIDDEN, True)
    eventually(lambda: any(each.is_away for each in site.process.connections))
    site.guest().tab().ask("table.pair", **BLITZ)
    eventually(lambda: shown(ann) == [[READY, "/rooms/main"]])
    assert (ann.page.title(), Game.objects.count()) == ("An opponent is ready · ChessDada", 0)
    site.send_pushes()
    deliver(site, ann.page, ann.device.shown[0])
    assert len(shown(ann)) == 1  # The push of the same news replaces it.
    ann.page.evaluate(SET_HIDDEN, False)
    ann.reach_board()
    eventually(lambda: shown(ann) == [])


def test_the_service_worker_shows_a_push_with_the_site_closed_and_serves_nothing(site, ann):
    ann.page.goto(f"{site.url}/daily")
    ann.press("Turn on notifications")
    expect(ann("#toast")).to_have_text("Notifications are on.")
    served = []
    ann.page.on("response", lambda response: served.append(response.from_service_worker))
    ann.page.reload()
    assert set(served) == {False}
    assert ann.page.evaluate("caches.keys()") == []
    assert site.page("/service-worker.js").headers["cache-control"] == "no-cache"

    ann.page.goto(f"{site.url}/manifest.webmanifest")  # It has no script and no socket.
    game = DailyGame(site.sign_in("Ann"), site.member("Ben"))
    eventually(lambda: site.send_pushes(15) or ann.device.shown)
    deliver(site, ann.page, ann.device.shown[-1])
    text = "Your game against Ben has started. You have 3 days to move."
    eventually(lambda: shown(ann) == [[text, f"/games/{game.id}"]])


def test_a_device_is_turned_off_and_the_next_player_on_it_is_not_subscribed(site, ann):
    ann.page.goto(f"{site.url}/notifications/settings")
    for button, devices in (("on", 1), ("off", 0), ("on", 1)):
        ann.press(f"Turn them {button}")
        expect(ann("#device-state")).to_contain_text(f"are {button} for this device")
        expect(ann("#device-switch")).to_be_enabled()
        assert Device.objects.count() == devices
    ann.press("Not you?")
    ann.press("Sign out")
    ann.page.goto(site.url)
    ann.become_guest().page.goto(f"{site.url}/notifications/settings")
    expect(ann("#device-state")).to_contain_text("are off for this device")
    assert Device.objects.count() == 0


def test_a_member_asks_to_be_told_and_the_waiting_player_sees_that(site, ann, window):
    ann("#alerts").get_by_label("Blitz").check()
    expect(ann("#alerts-state")).to_contain_text("This device will notify you")
    other = window(site.url).become_guest()
    other("button[data-initial='300'][data-increment='3']").click()
    other("#seat").wait_for()
    site.wait(20)
    expect(other("#seat")).to_contain_text("We have told 1 member that you are waiting.")
    expect(ann("#toast")).to_have_text("Someone is waiting for a rated game of 5+3.")


def test_on_plain_http_the_title_tells_and_a_search_outlasts_a_lost_connection(
    site, window, settings
):
    settings.ALLOWED_HOSTS = ["*"]
    me = window(site.url.replace("127.0.0.1", LAN_NAME)).become_guest()
    me("button[data-initial='300'][data-increment='3']").click()
    expect(me("#seat button")).to_have_text(["Cancel"])
    lobby = me.page.url
    me.page.goto("about:blank")
    eventually(lambda: not site.process.connections)
    site.wait(8)
    me.page.goto(lobby)
    expect(me("#seat")).to_contain_text("Finding an opponent to play 5+3")
    me.page.evaluate(SET_HIDDEN, True)
    eventually(lambda: any(each.is_away for each in site.process.connections))
    site.guest().tab().ask("table.pair", **BLITZ)
    expect(me.page).to_have_title("An opponent is ready · ChessDada")


def test_a_player_who_comes_back_to_nobody_is_told_and_sees_who_else_waits(site, ann):
    ann("button[data-initial='300'][data-increment='3']").tap()
    ann("#seat").wait_for()
    ann.page.evaluate(SET_HIDDEN, True)
    eventually(lambda: any(each.is_away for each in site.process.connections))
    (other := site.guest().tab()).ask("table.pair", **BLITZ)
    expect(ann("#seat")).to_contain_text("An opponent is ready.")
    other.ask("table.pair", **BLITZ | {"initial": 180, "increment": 2})
    ann.page.evaluate(SET_HIDDEN, False)
    expect(ann("#toast")).to_contain_text("That opponent has left.")
    expect(ann("#wanted")).to_have_text("Someone is waiting to play 3+2.")
