import re

import httpx
import pytest
from django.contrib.sessions.models import Session

from chessdada.players.models import Club, Player, Token
from tests.harness.clients import PASSWORD, SCHOLARS_MATE, submit, tab_of

YEAR = 365 * 24 * 60 * 60


def register(site, **fields):
    return site.call("POST", "/accounts", json={"name": "Tal", "password": PASSWORD, **fields})


def test_a_guest_starts_at_1200_and_is_remembered_for_a_year(site):
    response = site.call("POST", "/guests")
    player = response.json()["player"]
    assert re.fullmatch(r"Guest\d{6}", player.pop("name"))
    assert player == {
        "full_name": None,
        "rating": 1200,
        "provisional": True,
        "band": "blue",
        "guest": True,
        "bot": False,
        "games": 0,
        "wins": 0,
        "losses": 0,
        "draws": 0,
        "peak": 1200,
        "earlier_games": 0,
    }
    assert re.search(rf"sessionid=.*HttpOnly; Max-Age={YEAR};", response.headers["set-cookie"])


def test_loading_pages_makes_no_guest_and_a_double_click_makes_one(site):
    with site.browser() as browser:
        for page in ("/", "/rooms/main", "/ratings", "/sign-in", "/guest"):
            browser.get(page)
        assert not Player.objects.exists()
        submit(browser, "/", "/guest")
        submit(browser, "/sign-in", "/guest")
        page = browser.get("/ratings").text
    assert Player.objects.get().username in page
    assert "Not you?" in page


def test_a_guest_who_registers_keeps_everything_under_the_new_name(site):
    match = site.match().play(SCHOLARS_MATE)
    guest, opponent = match.people.values()
    answer = guest.call("POST", "/accounts", json={"name": "Tal", "password": PASSWORD}).json()

    assert (answer["player"]["rating"], answer["player"]["guest"]) == (1220, False)
    assert guest.profile["name"] == match.game["white"]["name"] == "Tal"
    assert opponent.history[0]["opponent"] == "Tal"
    assert '[White "Tal"]' in site.call("GET", f"/games/{match.id}/pgn").text
    assert site.call("GET", f"/players/{guest.name}").status_code == 404
    assert site.get("/players/tAL/history")["items"][0]["after"] == 1220


@pytest.mark.parametrize(
    ("field", "value"),
    [
        *(("name", name) for name in ["ab", "a" * 21, "two words", "Tål", "Tal\n", "a\0b", ""]),
        *(("name", name) for name in ["admin", "AI", "Open", "computer", "guest", "GUEST_1"]),
        *(("password", word) for word in ["short", "password123", "8675309123", "nul\0inside it"]),
        ("email", "not an address"),
        ("email", "a" * 250 + "@example.org"),
        ("name", 7),
    ],
)
def test_a_bad_registration_names_its_field(site, field, value):
    response = register(site, **{field: value})
    assert response.status_code == 422
    assert (response.json()["code"], response.json()["field"]) == ("bad_message", field)
    assert not Player.objects.exists()


def test_a_name_is_unique_whatever_its_case(site):
    assert register(site, name="a-Z_9" * 4).status_code == register(site).status_code == 200
    response = register(site, name="TAL")
    assert (response.status_code, response.json()["code"]) == (409, "name_taken")


def test_a_member_cannot_register_over_their_account(site):
    response = site.member("Tal").call(
        "POST", "/accounts", json={"name": "Other", "password": PASSWORD}
    )
    assert (response.status_code, Player.objects.get().username) == (403, "Tal")


def test_signing_in_gives_a_new_token_that_is_stored_only_as_a_hash(site):
    site.member("Tal")
    wrong = site.call("POST", "/sessions", json={"name": "Tal", "password": "wrong"})
    assert (wrong.status_code, wrong.json()["code"]) == (401, "not_signed_in")
    token = site.call("POST", "/sessions", json={"name": "tal", "password": PASSWORD}).json()[
        "token"
    ]
    assert (
        site.call("GET", "/me", headers={"Authorization": f"Bearer {token}"}).json()["name"]
        == "Tal"
    )
    assert token not in str(
        [*Token.objects.values(), *(row.get_decoded() for row in Session.objects.all())]
    )


@pytest.mark.parametrize("by", ["token", "cookie"])
def test_signing_out_ends_both_the_token_and_the_cookie_of_that_sign_in_alone(site, by):
    elsewhere = site.member("Tal")
    with site.browser() as browser:
        token = browser.post("/api/v1/sessions", json={"name": "Tal", "password": PASSWORD}).json()[
            "token"
        ]
        bearer, cookie = {"Authorization": f"Bearer {token}"}, browser.cookies["sessionid"]
        if by == "token":
            site.call("DELETE", "/sessions", headers=bearer).raise_for_status()
        else:
            submit(browser, "/sign-out")
    for headers in (bearer, {"Cookie": f"sessionid={cookie}"}):
        assert site.call("GET", "/me", headers=headers).status_code == 401
    assert elsewhere.profile["name"] == "Tal"


def test_signing_out_leaves_a_game(site):
    match = site.match().play("e4 e5")
    match.people["black"].call("DELETE", "/sessions").raise_for_status()
    assert match.white.take("game.ended")["reason"] == "left"
    assert match.ratings == (1220, 1180)


def test_a_guest_is_warned_that_signing_out_is_for_good(site):
    with site.browser() as browser:
        submit(browser, "/", "/guest")
        assert "signing out is for good" in browser.get("/sign-out").text
        assert tab_of(site, browser).hello["player"]["guest"]


@pytest.mark.parametrize(("shared", "lasting"), [({"shared": "on"}, False), ({}, True)])
def test_on_a_shared_computer_the_sign_in_ends_with_the_browser(site, shared, lasting):
    site.member("Tal")
    with site.browser() as browser:
        submit(browser, "/sign-in", name="Tal", password=PASSWORD, **shared)
        assert browser.get("/api/v1/me").json()["name"] == "Tal"
        (session,) = (cookie for cookie in browser.cookies.jar if cookie.name == "sessionid")
    assert (session.expires is not None) == lasting


def test_the_registration_page_shows_a_fault_and_keeps_what_was_typed(site):
    site.member("Tal")
    with site.browser() as browser:
        page = submit(
            browser, "/register", name="TAL", password=PASSWORD, email="t@example.org"
        ).text
    assert "That name is taken." in page
    assert 'value="t@example.org"' in page


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [
        ("/ratings", "/ratings"),
        ("//example.org", "/"),
        ("https://example.org", "/"),
        ("lobby", "/"),
    ],
)
def test_signing_in_leads_only_to_our_own_pages(site, wanted, reached):
    with site.browser() as browser:
        assert submit(browser, "/", "/guest", next=wanted).headers["location"] == reached


def test_an_expired_form_says_so_under_the_clubs_name(site):
    Club(id=1, name="Hill School").save()
    page = httpx.post(f"{site.url}/register", data={"name": "Tal"})
    assert page.status_code == 403
    assert "<title>That form has expired · Hill School</title>" in page.text


def test_a_second_click_with_a_stale_csrf_token_just_carries_on(site):
    with site.browser() as browser:
        browser.get("/")
        assert browser.post("/guest").status_code == 403
        form = {"csrfmiddlewaretoken": browser.cookies["csrftoken"]}
        assert [browser.post("/guest", data=form).status_code for _ in range(2)] == [302, 302]
    assert Player.objects.count() == 1


def test_a_guests_token_ends_with_the_sign_in_that_it_registered_in(site):
    with site.browser() as browser:
        bearer = {"Authorization": f"Bearer {browser.post('/api/v1/guests').json()['token']}"}
        submit(browser, "/register", name="Tal", password=PASSWORD)
        assert site.call("GET", "/me", headers=bearer).json()["name"] == "Tal"
        submit(browser, "/sign-out")
    assert site.call("GET", "/me", headers=bearer).status_code == 401


def test_a_username_may_be_typed_with_its_accents_but_a_full_name_is_explained(site):
    site.member("LeaM")
    accented = site.call("POST", "/sessions", json={"name": "LéaM", "password": PASSWORD})
    assert accented.json()["player"]["name"] == "LeaM"
    full = site.call("POST", "/sessions", json={"name": "Léa Martin", "password": PASSWORD})
    assert (full.status_code, "not your full name" in full.json()["message"]) == (401, True)
