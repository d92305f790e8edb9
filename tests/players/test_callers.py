import pytest
from websockets.exceptions import InvalidStatus

from chessdada.players.models import Player
from tests.harness.clients import PASSWORD, Tab

FOREIGN = "http://elsewhere.example"


def handshake_status(site, headers):
    with pytest.raises(InvalidStatus) as refused:
        Tab(site, headers)
    return refused.value.response.status_code


def test_no_credentials_make_a_visitor_who_may_only_watch(site):
    visitor = site.visitor()
    nobody = dict.fromkeys(["player", "game", "color", "table", "queued"])
    assert visitor.hello == {
        "type": "hello",
        **nobody,
        "progress": {"members_told": 0, "opponent_is_asked": False, "is_asked": False},
        "invitations": [],
        "blocked": [],
        "unread": 0,
    }
    assert visitor.refusal("table.open", room="main", initial=60, increment=0) == "not_signed_in"
    assert site.call("GET", "/me").json()["code"] == "not_signed_in"


@pytest.mark.parametrize("authorization", ["Bearer wrong", "Bearer", "Basic dGFsOng="])
def test_a_bad_token_is_refused_even_beside_a_good_cookie(site, authorization):
    headers = {"Authorization": authorization, "Origin": site.url, **site.guest().cookie}
    assert handshake_status(site, headers) == 403
    assert site.call("GET", "/me", headers=headers).status_code == 401


def test_a_socket_that_is_known_by_its_cookie_needs_our_origin(site):
    guest = site.guest()
    assert Tab(site, {**guest.cookie, "Origin": site.url}).hello["player"]["name"] == guest.name
    for origin in ({}, {"Origin": FOREIGN}, {"Origin": "http://127.0.0.1:1"}, {"Origin": "null"}):
        assert handshake_status(site, {**guest.cookie, **origin}) == 403


def test_a_caller_with_cookies_needs_the_csrf_token(site):
    account = {"name": "Tal", "password": PASSWORD}
    with site.browser() as browser:
        browser.post("/api/v1/guests").raise_for_status()
        for method, path in [
            ("POST", "guests"),
            ("POST", "accounts"),
            ("POST", "sessions"),
            ("DELETE", "sessions"),
        ]:
            assert (
                browser.request(method, f"/api/v1/{path}", json=account).json()["code"]
                == "forbidden"
            )
        csrf = {"X-CSRFToken": browser.cookies["csrftoken"]}
        browser.post("/api/v1/accounts", json=account, headers=csrf).raise_for_status()
    assert Player.objects.get().username == "Tal"


def test_another_site_cannot_replace_a_browsers_guest(site):
    assert site.call("POST", "/guests", headers={"Origin": FOREIGN}).status_code == 403
    assert not Player.objects.exists()


def test_a_closed_account_is_known_neither_by_token_nor_by_cookie(site):
    member = site.member("Tal")
    Player.objects.update(is_active=False)
    assert handshake_status(site, member.headers) == 403
    assert site.call("GET", "/me", headers=member.cookie).status_code == 401
