"""Notifications reach a device through its push service."""

from datetime import UTC, datetime

import pytest
from cryptography.hazmat.primitives.asymmetric import ec

from chessdada.notifications.kinds import CATEGORY_OF
from chessdada.notifications.models import Device, Push
from chessdada.notifications.push import client
from chessdada.notifications.telling import Event, notify
from chessdada.ops import environment
from chessdada.players.models import Player
from ratings.corrections import Adjustment, Grounds
from tests.club.organising import enrol, send, set_club, signed_in, words
from tests.daily.games import DailyGame
from tests.harness import push as service
from tests.harness.clients import PASSWORD, eventually, submit

HOUR = 60 * 60


@pytest.fixture
def ann(site):
    return site.member("Ann")


def tell(person, kind="daily_ended", text="News.", **more):
    notify(Player.objects.named(person.name).get().id, Event(kind, text, "/daily", **more))


def subscribe(browser, device):
    headers = {"X-CSRFToken": browser.cookies["csrftoken"]}
    return browser.post("/api/v1/push/subscriptions", json=device.subscription, headers=headers)


def test_the_tests_service_decrypts_the_example_of_rfc_8291():
    secret = int.from_bytes(service.decoded("q1dXpw3UpT5VOmu_cf_v6ih07Aems3njxI-JWgLcM94"))
    body = service.decoded(
        "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmY"
        "WAmS6TlzAC8wEqKK6PBru3jl7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexS"
        "gSxsj_Qulcy4a-fN"
    )
    key, auth = ec.derive_private_key(secret, service.CURVE), "BTBZMqHH6r4Tts7J_aSIgg"
    text = service.decrypt(body, key, service.decoded(auth))
    assert text == b"When I grow up, I want to be a watermelon"


def test_every_kind_reaches_each_device_once(site, push, ann):
    devices = [push.subscribe(ann) for _ in range(2)]
    assert ann.call("GET", "/push/key").json() == {"key": push.site_key}
    for kind in (*CATEGORY_OF, "warning"):
        tell(ann, kind)
    for seconds in (0, 60, 120):
        site.send_pushes(seconds)
    for device in devices:
        assert sorted(each["kind"] for each in device.shown) == sorted(CATEGORY_OF)
    sent = dict(zip((each["kind"] for each in device.shown), device.attempts, strict=True))
    assert {int(each["TTL"]) <= HOUR for each in sent.values()} == {True, False}
    assert not Push.objects.exists()


def test_a_push_has_no_full_name_and_no_note(site, push):
    set_club(real_names="everyone")
    ada, _ = enrol("ada", "Ada Lind"), enrol("ben", "Ben Oro")
    device = push.subscribe(site.sign_in("ada"))
    site.sign_in("ben").tab().ask("table.open", room="main", initial=60, increment=0, invite="ada")
    for rating in (1300, 1400):
        Adjustment(ada, rating).apply(Grounds("admin", "Why", note="As Ben Oro asked"))
    for seconds in (0, 60):
        site.send_pushes(seconds)
    assert device.texts == [
        "ben invites you to a rated game of 1+0.",
        "A result of yours has been recorded or corrected.",
    ]


def test_a_dead_subscription_is_dropped(site, push, ann):
    dead, alive = push.subscribe(ann), push.subscribe(ann)
    dead.script = [(410, {})]
    for text in ("One.", "Two."):
        tell(ann, text=text)
        site.send_pushes()
    assert (len(dead.attempts), alive.texts, Device.objects.count()) == (1, ["One.", "Two."], 1)


def test_a_busy_service_is_asked_again_when_it_says_and_not_after_the_news_is_stale(
    site, push, ann
):
    device = push.subscribe(ann)
    device.script = [(429, {"Retry-After": "40"})]
    tell(ann)
    for seconds in (0, 39):
        site.send_pushes(seconds)
    assert (len(device.attempts), device.texts) == (1, [])
    site.send_pushes(1)
    assert device.texts == ["News."]
    device.script = [(429, {"Retry-After": "600"})]
    tell(ann, "game_wanted")
    for seconds in (0, 601):
        site.send_pushes(seconds)
    assert (len(device.attempts), Push.objects.count()) == (3, 0)


def test_a_silent_service_delays_no_move_and_no_other_push(site, push, ann):
    silent, other = push.subscribe(ann), push.subscribe(ann)
    silent.script = ["hang"]
    tell(ann)
    site.wait(0)
    eventually(lambda: silent.attempts and other.texts)
    assert site.match().play("e4 e5").game["moves"] == ["e2e4", "e7e5"]
    assert Push.objects.filter(attempts=1).exists()  # Its request is still open.


def test_a_request_that_times_out_is_made_again(site, push, ann, monkeypatch):
    monkeypatch.setattr(client, "TIMEOUT_SECONDS", 1)
    device = push.subscribe(ann)
    device.script = ["hang"]
    tell(ann)
    site.send_pushes()
    site.send_pushes(5)
    assert (len(device.attempts), device.texts) == (2, ["News."])


def test_a_redirect_is_not_followed(site, push, ann):
    device, elsewhere = push.subscribe(ann), push.new_browser()
    device.script = [(307, {"Location": elsewhere.subscription["endpoint"]})]
    tell(ann)
    site.send_pushes()
    assert (len(device.attempts), elsewhere.attempts, Push.objects.count()) == (1, [], 0)


@pytest.mark.parametrize(
    ("endpoint", "status"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b", 200),
        ("https://web.push.apple.com/a", 200),
        ("https://wns2-par02p.notify.windows.com/w/?token=a%2b", 200),
        ("http://fcm.googleapis.com/a", 422),
        ("https://fcm.googleapis.com:8443/a", 422),
        ("https://fcm.googleapis.com.example.org/a", 422),
        ("https://fcm.googleapis.com@example.org/a", 422),
        ("https://example.org\\.push.apple.com/a", 422),
        ("https://example.org/.push.apple.com:443", 422),
        ("https://notpush.apple.com/a", 422),
        ("https://fcm.googleapis.com/a\r\nHost: b", 422),
        ("https://127.0.0.1/a", 422),
    ],
)
def test_only_the_browsers_push_services_are_accepted(
    site, ann, settings, monkeypatch, endpoint, status
):
    """Nothing is sent here, since nobody is notified."""
    monkeypatch.delenv("CHESSDADA_PUSH_HOSTS")
    settings.PUSH_HOSTS = environment.push_hosts()
    body = service.Browser(endpoint).subscription
    assert ann.call("POST", "/push/subscriptions", json=body).status_code == status


@pytest.mark.parametrize("keys", [{"auth": "AAAA"}, {"p256dh": "BA" + "A" * 85}, {"auth": "é"}])
def test_keys_that_cannot_encrypt_are_refused(push, ann, keys):
    body = push.new_browser().subscription
    body["keys"] |= keys
    assert ann.call("POST", "/push/subscriptions", json=body).status_code == 422


def test_signing_out_removes_only_that_device(site, push, ann):
    with signed_in(site, Player.objects.named("Ann").get()) as browser:
        subscribe(browser, phone := push.new_browser()).raise_for_status()
        by_token, kept = push.subscribe(other := site.sign_in("Ann")), push.subscribe(ann)
        submit(browser, "/sign-out")
    other.call("DELETE", "/sessions").raise_for_status()
    assert Device.objects.count() == 1
    tell(ann)
    site.send_pushes()
    assert (phone.texts, by_token.texts, kept.texts) == ([], [], ["News."])


def test_a_new_password_cuts_off_a_device_and_a_shared_computer_gets_none(site, push, ann):
    player = Player.objects.named("Ann").get()
    with signed_in(site, player) as browser:
        subscribe(browser, phone := push.new_browser()).raise_for_status()
    player.set_password(PASSWORD)
    player.save()
    tell(ann)
    site.send_pushes()
    assert (phone.attempts, Device.objects.count()) == ([], 0)
    with site.browser() as browser:
        submit(browser, "/sign-in", name="Ann", password=PASSWORD, shared="on")
        assert subscribe(browser, phone).status_code == 403


def test_a_browser_that_changes_hands_gets_only_its_new_players_news(site, push, ann):
    device, ben = push.subscribe(ann), site.member("Ben")
    ben.call("POST", "/push/subscriptions", json=device.subscription).raise_for_status()
    for person in (ann, ben):
        tell(person, text=person.name)
    site.send_pushes()
    assert device.texts == ["Ben"]


def test_a_player_who_is_looking_gets_only_their_turn_and_only_when_they_leave(site, push, ann):
    device, tab = push.subscribe(ann), ann.tab()
    DailyGame(ann, site.member("Ben"))
    tell(ann, "pairing")
    site.send_pushes()
    assert device.texts == []
    tab.ask("player.away", away=True)
    site.send_pushes(15)
    assert device.texts == ["Your game against Ben has started. You have 3 days to move."]


def test_a_hidden_tab_is_given_what_a_push_would_have(site, ann):
    hidden, looked_at = ann.tab(), ann.tab()
    hidden.ask("player.away", away=True)
    tell(ann, text="Seen.")
    hidden.take("notifications.changed")
    looked_at.close()
    tell(ann, text="Unseen.")
    assert hidden.take("notification.show")["text"] == "Unseen."


def test_a_school_is_quiet_at_night_in_the_players_own_time_zone(site, push, ann):
    set_club(audience="school")
    device = push.subscribe(ann, time_zone="Asia/Tokyo")
    hour = datetime.fromtimestamp(site.clock.time / 1000, UTC).hour
    site.skip((12 - hour) % 24 * HOUR + 1)  # It is now between 21:00 and 22:00 in Tokyo.
    for kind in ("daily_turn", "invitation", "opponent_ready"):
        tell(ann, kind, kind)
    for seconds in (0, 8.9 * HOUR):
        site.send_pushes(seconds)
    assert device.texts == ["opponent_ready"]
    site.send_pushes(1.2 * HOUR)
    assert device.texts == ["opponent_ready", "daily_turn"]


def test_a_player_chooses_what_is_pushed(site, push, ann):
    device = push.subscribe(ann)
    with signed_in(site, Player.objects.named("Ann").get()) as browser:
        page = browser.get("/notifications/settings")
        assert "at the same time" in words(send(browser, page, quiet_from="07:00"))
        assert "saved. You have no quiet hours." in words(send(browser, page, push=["tournament"]))
    for kind in ("daily_turn", "pairing"):
        tell(ann, kind, kind)
    site.send_pushes()
    assert device.texts == ["pairing"]
