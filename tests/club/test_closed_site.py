"""What happens to those who are here when the site closes, or when their group changes."""

import pytest
from websockets.exceptions import InvalidStatus

from chessdada.live.sockets.connection import MEMBERS_ONLY, RESTARTING
from chessdada.players.groups import groups
from lobby.models import Room, Table
from tests.club.organising import enrol, group_called, set_club
from tests.harness.clients import FOOLS_MATE, PASSWORD, eventually


def test_closing_the_site_ends_the_sockets_of_all_but_members(site):
    visitor, guest, member = site.visitor(), site.guest(), site.member("Tal").tab()
    guests_tab = guest.tab()
    set_club(members_only=True)
    assert (visitor.closing_code(), guests_tab.closing_code()) == (MEMBERS_ONLY, MEMBERS_ONLY)
    member.ask("lobby.join")
    assert guest.call("GET", "/me").status_code == 401
    assert site.sign_in("Tal").call("GET", "/online").status_code == 200
    assert site.page("/healthz").status_code == 200
    newcomer = {"name": "Newcomer", "password": PASSWORD}
    assert site.call("POST", "/accounts", json=newcomer).status_code == 401


def test_a_guest_finishes_their_game_and_sees_nothing_else(site):
    other = site.match(site.member("Tal"), site.member("Keres"))
    match = site.match().play("f3 e5")
    guest = match.people["white"]
    set_club(members_only=True)
    site.wait(1)
    match.come_back("white")
    assert guest.call("GET", f"/games/{match.id}").status_code == 200
    assert guest.call("GET", f"/games/{other.id}").status_code == 401
    assert match.white.refusal("game.join", game=other.id) == "not_signed_in"
    assert match.white.refusal("room.join", room="main") == "not_signed_in"
    match.play(FOOLS_MATE.removeprefix("f3 e5"))
    for _ in range(2):
        site.wait(1)
    assert match.white.closing_code() == MEMBERS_ONLY
    with pytest.raises(InvalidStatus):
        guest.tab()


def test_someone_who_leaves_a_group_loses_its_room_and_their_table_there(site):
    ada, group = enrol("Ada", "", "5B"), group_called("5B")
    Room.objects.create(slug="5b", name="5B", group=group)
    tab = site.sign_in("Ada").tab()
    tab.ask("room.join", room="5b")
    tab.ask("table.open", room="5b", initial=60, increment=0)
    groups.remove_members(group, [ada.id])
    assert tab.closing_code() == RESTARTING
    eventually(lambda: not Table.objects.exists())
    assert site.sign_in("Ada").tab().refusal("room.join", room="5b") == "not_found"


def test_a_rooms_games_stay_hidden_after_it_is_deleted_and_their_entries_stay(site):
    for name in ("Ada", "Ben"):
        enrol(name, "", "5B")
    room = Room.objects.create(slug="5b", name="5B", group=group_called("5B"))
    match = site.match(site.sign_in("Ada"), site.sign_in("Ben"), room="5b").play(FOOLS_MATE)
    room.delete()
    groups.delete(group_called("5B"))
    assert site.call("GET", f"/games/{match.id}").status_code == 404
    (entry,) = site.get("/players/Ada/history")["items"]
    assert (entry["change"], entry["game"]) == (-20, None)
    assert site.sign_in("Ada").call("GET", f"/games/{match.id}").status_code == 200
