import re

import pytest

from chessdada.players.models import Player, Token
from chessdada.players.sign_in import personal_tokens
from tests.harness.clients import PASSWORD, submit
from tests.lichess.programs import Program, make_token


@pytest.fixture
def browser(site):
    with site.browser() as browser:
        submit(browser, "/register", name="Tal", password=PASSWORD)
        yield browser


def status_with(site, secret):
    return site.call("GET", "/me", headers={"Authorization": f"Bearer {secret}"}).status_code


def test_a_token_is_shown_once_stored_hashed_and_revoked_by_its_owner_alone(site, browser):
    page = submit(browser, "/account", name="<b>My board</b>", scopes=["board:play"])
    secret, token = re.search('id="secret" value="(.+?)"', page.text)[1], Token.objects.get()
    assert "no-store" in page.headers["Cache-Control"]
    assert secret not in str(vars(token)) + (later := browser.get("/account").text)
    assert "&lt;b&gt;My board" in later
    assert status_with(site, secret) == 200

    theirs = make_token(site.member("Euwe"), ["board:play"])
    for id in (*Token.objects.values_list("id", flat=True), "junk", 10**30):
        assert submit(browser, "/account", revoke=id).status_code == 302
    assert (status_with(site, secret), status_with(site, theirs)) == (401, 200)


def test_a_token_needs_a_new_name_and_a_scope_and_there_is_a_limit(site, browser, monkeypatch):
    monkeypatch.setattr(personal_tokens, "MAX_PERSONAL", 2)
    for name, scopes, complaint in [
        ("One", ["bot:play"], "Copy your new token"),
        ("One", ["bot:play"], "already have a token with this name"),
        (" ", ["bot:play"], "required"),
        ("a\0", ["bot:play"], "Null characters"),
        ("Two", [], "Tick at least one"),
        ("Two", ["admin"], "not one of the available choices"),
        ("Two", ["bot:play", "board:play"], "Copy your new token"),
        ("Three", ["bot:play"], "Revoke one first"),
    ]:
        assert complaint in submit(browser, "/account", name=name, scopes=scopes).text, name
    assert Token.objects.count() == 2


def test_a_guest_is_asked_to_register_first(site):
    response = site.http.get(f"{site.url}/account", headers=site.guest().cookie)
    assert response.headers["Location"] == "/register"


def test_a_token_outlasts_signing_out_but_not_a_new_password(site):
    tal = Program(site, "Tal")
    tal.person.call("DELETE", "/sessions")
    assert status_with(site, tal.token) == 200
    player = Player.objects.named("Tal").get()
    player.set_password("another one 1960")
    player.save()
    assert status_with(site, tal.token) == 401


def test_a_token_that_cannot_play_neither_holds_a_place_at_the_board_nor_leaves_it(site):
    tal = Program(site, "Tal", ["challenge:write"])
    site.guest().tab().ask("table.open", room="main", initial=60, increment=0, invite="Tal")
    script = site.tab(tal.headers)
    assert (script.hello["invitations"], len(tal.person.tab().hello["invitations"])) == ([], 1)

    match = site.match(tal.person).play("e4 e5")
    script.join(match.id)
    assert script.refusal("table.leave", table=match.id) == "forbidden"
    assert script.heard("table.invited") == []
    match.white.close()
    match.black.take("game.away", color="white")


def test_a_token_for_invitations_sits_at_no_other_table(site):
    script, host = site.tab(Program(site, "Tal", ["challenge:write"]).headers), site.guest().tab()
    terms = {"room": "casual", "initial": 600, "increment": 0}
    assert (
        script.refusal("table.sit", table=host.ask("table.open", **terms)["table"]) == "forbidden"
    )
    script.ask("table.sit", table=host.ask("table.open", **terms, invite="Tal")["table"])
