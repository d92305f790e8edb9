import pytest
from django.contrib.auth.hashers import MD5PasswordHasher
from django.db import connection

from chessdada.players.models import Player
from chessdada.refusal import Refusal
from lobby.models import Room
from ratings.models import Entry
from tests.harness.clients import PASSWORD, SCHOLARS_MATE, submit


def test_players_games_and_the_ledger_can_be_browsed(site, admin):
    match = site.match().play(SCHOLARS_MATE)
    name = match.people["white"].name
    entry = Entry.objects.get(player__username=name)
    for model, id in [
        ("players/player", entry.player_id),
        ("games/game", match.id),
        ("ratings/entry", entry.id),
    ]:
        for page in (f"?q={name}", f"{id}/change/"):
            assert name in admin.get(f"/admin/{model}/{page}").raise_for_status().text


def test_not_even_a_superuser_can_write_the_ledger_or_a_game(site, admin):
    match = site.match().play(SCHOLARS_MATE)
    for model, id in [("games/game", match.id), ("ratings/entry", Entry.objects.first().id)]:
        for action in ("add/", f"{id}/change/", f"{id}/delete/"):
            assert (
                submit(admin, "/admin/", f"/admin/{model}/{action}", post="yes").status_code == 403
            )


def test_a_rating_cannot_be_typed_over(site, admin):
    member = site.member("Tal")
    page = f"/admin/players/player/{Player.objects.named('Tal').get().id}/change/"
    assert submit(admin, page, username="Mikhail", is_active="on", rating=2700).status_code == 302
    assert (member.profile["name"], member.profile["rating"]) == ("Mikhail", 1200)


def test_the_console_cannot_give_out_an_erased_accounts_name(db):
    with pytest.raises(Refusal, match="reserved"):
        Player.objects.create_superuser("erased-9")


def test_an_admin_adds_a_player_but_not_under_a_taken_name(site, admin):
    fields = {"password1": PASSWORD, "password2": PASSWORD}
    assert submit(admin, "/admin/players/player/add/", username="Tal", **fields).status_code == 302
    for name in ("TAL", "guest12", "Erased-9", "console"):
        assert (
            "errorlist" in submit(admin, "/admin/players/player/add/", username=name, **fields).text
        )
    assert site.call("POST", "/sessions", json={"name": "Tal", "password": PASSWORD}).is_success


def test_an_admin_adds_a_room_that_can_be_played_in(site, admin):
    submit(admin, "/admin/lobby/room/add/", slug="juniors", name="<b>Juniors</b>", rated="on")
    assert "&lt;b&gt;Juniors" in site.page("/rooms/juniors").text
    assert site.match(room="juniors").play(SCHOLARS_MATE).ratings == (1220, 1180)
    assert admin.get(f"/admin/lobby/room/{Room.objects.first().id}/delete/").status_code == 403


def test_a_player_is_kept_out_of_the_admin(site):
    response = site.http.get(f"{site.url}/admin/ratings/entry/", headers=site.member("Tal").cookie)
    assert response.headers["location"].startswith("/admin/login/")


def test_a_new_players_password_is_hashed_outside_any_transaction(admin, monkeypatch):
    in_transaction, encode = [], MD5PasswordHasher.encode

    def watched(*arguments):
        in_transaction.append(connection.in_atomic_block)
        return encode(*arguments)

    monkeypatch.setattr(MD5PasswordHasher, "encode", watched)
    passwords = {"password1": PASSWORD, "password2": PASSWORD}
    submit(admin, "/admin/players/player/add/", username="Tal", **passwords)
    assert in_transaction == [False]
    history = admin.get(f"/admin/players/player/{Player.objects.named('Tal').get().id}/history/")
    assert "Added." in history.text
