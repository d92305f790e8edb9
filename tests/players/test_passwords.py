import re

import pytest
from django.core import mail

from chessdada import settings as real
from chessdada.players.models import Player
from chessdada.players.sign_in.limits import AddressLimits
from tests.harness.clients import PASSWORD, Tab, submit, tab_of
from tests.harness.served import free_port

NEW = {"new_password1": "a quiet rook move", "new_password2": "a quiet rook move"}


def signs_in(site, password):
    return site.call("POST", "/sessions", json={"name": "Tal", "password": password}).is_success


def test_signing_out_closes_that_sign_ins_sockets_and_no_others(site):
    member = site.member("Tal")
    with site.browser() as browser:
        submit(browser, "/sign-in", name="Tal", password=PASSWORD)
        elsewhere = tab_of(site, browser)
        tabs = [member.tab(), Tab(site, {**member.cookie, "Origin": site.url})]
        member.call("DELETE", "/sessions")
        assert [tab.closing_code() for tab in tabs] == [4001, 4001]
        elsewhere.ask("lobby.join")


def test_signing_in_as_someone_else_signs_the_first_player_out(site):
    site.member("Tal")
    with site.browser() as browser:
        submit(browser, "/", "/guest")
        tab = tab_of(site, browser)
        submit(browser, "/sign-in", name="Tal", password=PASSWORD)
    assert tab.closing_code() == 4001


def test_changing_a_password_ends_every_other_sign_in(site):
    member = site.member("Tal")
    tabs = [member.tab(), Tab(site, {**member.cookie, "Origin": site.url})]
    with site.browser() as browser:
        submit(browser, "/sign-in", name="Tal", password=PASSWORD)
        assert submit(browser, "/password", old_password=PASSWORD, **NEW).status_code == 302
        assert [tab.closing_code() for tab in tabs] == [4001, 4001]
        assert browser.get("/api/v1/me").is_success
    assert member.call("GET", "/me").status_code == 401
    assert (signs_in(site, PASSWORD), signs_in(site, NEW["new_password1"])) == (False, True)


@pytest.mark.usefixtures("limits_on")
def test_without_a_mail_server_an_admin_sets_the_password(site):
    tab = site.member("Tal").tab()
    assert not any(signs_in(site, guess) for guess in [*"0123456789", PASSWORD])
    assert "Ask one of its admins" in site.page("/password/forgot").text
    Player.objects.create_superuser("admin", PASSWORD)
    with site.browser() as admin:
        submit(admin, "/admin/login/", username="admin", password=PASSWORD)
        page = f"/admin/players/player/{Player.objects.named('Tal').get().id}/password/"
        submit(admin, page, password1="a quiet rook move", password2="a quiet rook move")
    assert (tab.closing_code(), signs_in(site, "a quiet rook move")) == (4001, True)


@pytest.mark.usefixtures("limits_on")
def test_a_reset_link_is_on_the_public_address_and_works_once(site, settings):
    settings.SENDS_EMAIL, settings.PUBLIC_URL = True, "http://chess.example.org"
    site.call(
        "POST", "/accounts", json={"name": "Tal", "password": PASSWORD, "email": "t@example.org"}
    )
    assert not any(signs_in(site, guess) for guess in [*"0123456789", PASSWORD])
    with site.browser() as browser:
        answers = [
            submit(browser, "/password/forgot", email=to)
            for to in ("T@example.org", "no@example.org")
        ]
        assert [answer.headers["location"] for answer in answers] == ["/password/sent"] * 2
        (message,) = mail.outbox
        link = re.search(r"http://chess\.example\.org(/\S+)", message.body)[1]
        submit(browser, browser.get(link).headers["location"], **NEW)
        assert "has been used" in browser.get(link).text

        for _ in range(198):
            site.process[AddressLimits].resets.spend("127.0.0.1", site.clock.now())
        assert (
            "200 password resets an hour"
            in submit(browser, "/password/forgot", email="t@example.org").text
        )
    assert signs_in(site, NEW["new_password1"])


@pytest.mark.parametrize("before", ["visitor", "Tal", "Euwe", "guest", "suspended"])
def test_a_reset_signs_in_unless_that_would_lose_a_guest_or_evade_a_suspension(
    site, settings, before
):
    settings.SENDS_EMAIL, settings.PUBLIC_URL = True, site.url
    Player.objects.create_user("Tal", PASSWORD, email="t@example.org")
    site.member("Euwe")
    with site.browser() as browser:
        if before == "guest":
            submit(browser, "/", "/guest")
        elif before in ("Tal", "Euwe"):
            submit(browser, "/sign-in", name=before, password=PASSWORD)
        submit(browser, "/password/forgot", email="t@example.org")
        Player.objects.named("Tal").update(is_active=before != "suspended")
        link = re.search(r"http\S+", mail.outbox[0].body)[0]
        saved = submit(browser, browser.get(link).headers["location"], shared="on", **NEW)
        page = browser.get(saved.headers["location"]).text
        is_tal = browser.get("/api/v1/me").json().get("name") == "Tal"
    assert is_tal == ("signed in here as Tal" in page) == (before not in ("guest", "suspended"))
    if is_tal:
        assert "expires" not in saved.headers.get_list("set-cookie")[-1]
    else:
        assert "Sign in</a> with the new password" in page


def test_turning_a_password_off_ends_its_sign_ins_too(site):
    member = site.member("Tal")
    tab, player = member.tab(), Player.objects.get()
    player.set_unusable_password()
    player.save()
    assert (tab.closing_code(), member.call("GET", "/me").status_code) == (4001, 401)


def test_a_mail_failure_is_kept_from_the_visitor_and_shown_to_admins(site, settings, admin, errors):
    settings.SENDS_EMAIL, settings.EMAIL_BACKEND = True, real.EMAIL_BACKEND
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()  # Nobody listens there.
    Player.objects.create_user("Tal", PASSWORD, email="t@example.org")
    assert "could not be sent" not in admin.get("/admin/").text
    with site.browser() as browser:
        known, unknown = (
            browser.get(submit(browser, "/password/forgot", email=to).headers["location"]).text
            for to in ("t@example.org", "no@example.org")
        )
    assert known == unknown
    assert "If none comes" in known
    assert "Failed to send password reset email" in errors.pop()
    assert "ConnectionRefusedError" in admin.get("/admin/").text


def test_a_guest_who_asks_to_change_a_password_or_an_email_is_offered_an_account(site):
    cookie = site.guest().cookie
    for page in ("/password", "/account/email"):
        assert site.http.get(site.url + page, headers=cookie).headers["location"] == "/register"
