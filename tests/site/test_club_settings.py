from django.db import OperationalError

from chessdada.club import first_admin
from chessdada.players.models import Club
from lobby.models import Room
from tests.club.organising import send
from tests.harness.clients import PASSWORD, SCHOLARS_MATE, submit

PAGE = "/admin/players/club/"
TERMS = {"room": "main", "initial": 60, "increment": 0}


def test_the_settings_are_one_page(site, admin):
    assert 'value="ChessDada"' in admin.get(PAGE).text
    for name in ("First", "<b>Rooks</b>"):
        saved = submit(admin, PAGE, name=name, language="en", guests="on", real_names="members")
        assert saved.headers["location"] == PAGE
    fields = (
        "name",
        "audience",
        "members_only",
        "real_names",
        "guests",
        "self_registration",
        "chat",
    )
    assert list(Club.objects.values_list(*fields)) == [
        ("<b>Rooks</b>", "", False, "members", True, False, False)
    ]
    assert "<b>Rooks" not in admin.get(PAGE).text
    assert [admin.get(PAGE + each).status_code for each in ("add/", "1/delete/")] == [403, 403]


def test_with_guests_off_a_guest_finishes_a_game_and_starts_no_other(site):
    match, waiting, member = site.match(), site.guest().tab(), site.member("Tal").tab()
    guests_table = waiting.ask("table.open", **TERMS)["table"]
    Club.objects.create(id=1, guests=False)

    assert member.refusal("table.sit", table=guests_table) == "not_found"
    site.wait(1)
    waiting.take("table.closed")
    assert match.play(SCHOLARS_MATE).ratings == (1220, 1180)
    table = member.ask("table.open", **TERMS)["table"]
    assert match.white.refusal("table.open", **TERMS) == "forbidden"
    assert match.white.refusal("table.sit", table=table) == "forbidden"
    assert match.white.refusal("table.rematch", game=match.id) == "forbidden"

    assert site.call("POST", "/guests").json()["code"] == "forbidden"
    with site.browser() as browser:
        assert submit(browser, "/sign-in", "/guest").status_code == 403
    for page in ("/", "/sign-in", f"/tables/{table}"):
        assert "as a guest" not in site.page(page).text

    account = {"name": "Mikhail", "password": PASSWORD}
    match.people["white"].call("POST", "/accounts", json=account).raise_for_status()
    match.people["white"].tab().ask("table.sit", table=table)


def test_with_self_registration_off_only_admins_make_accounts(site):
    guest = site.guest()
    Club.objects.create(id=1, self_registration=False)
    account = {"name": "Tal", "password": PASSWORD}
    for caller in (site, guest):
        assert caller.call("POST", "/accounts", json=account).json()["code"] == "forbidden"
    with site.browser() as browser:
        assert submit(browser, "/sign-in", "/register", **account).status_code == 403
    for page in ("/", "/sign-in", "/sign-out"):
        for cookie in ({}, guest.cookie):
            html = site.http.get(site.url + page, headers=cookie).text
            assert 'href="/register' not in html.partition("<main")[2]


def test_a_page_that_needs_no_database_is_drawn_without_one(site, monkeypatch):
    def away():
        raise OperationalError

    with monkeypatch.context() as patch:
        patch.setattr(Club, "current", away)
        assert (site.page("/sign-in").status_code, site.page("/nothing").status_code) == (200, 404)


def test_deleting_a_room_waits_for_its_games_and_closes_its_tables(site, admin):
    page = f"/admin/lobby/room/{Room.objects.get(slug='casual').id}/delete/"
    match, host = site.match(room="casual"), site.guest().tab()
    host.ask("room.join", room="casual")
    host.ask("table.open", **TERMS | {"room": "casual"})
    assert "Wait for the game to end" in submit(admin, page, post="yes").text

    match.play(SCHOLARS_MATE)
    assert submit(admin, page, post="yes").status_code == 302
    site.wait(1)
    host.take("table.closed")
    assert site.page("/rooms/casual").status_code == 404
    assert site.page(f"/games/{match.id}").status_code == 200
    assert match.white.refusal("table.rematch", game=match.id) == "not_found"


def test_the_names_of_the_club_and_its_rooms_are_cleaned(admin):
    typed, settings_page = "Oak \u202e Hill\r\n\u202eChess", "/admin/players/club/"
    send(admin, admin.get(settings_page), name=typed)
    send(admin, admin.get("/admin/lobby/room/add/"), name=typed, slug="oak")
    assert (Club.current().name, Room.objects.get(slug="oak").name) == ("Oak Hill Chess",) * 2
    assert "This field is required" in send(admin, admin.get(settings_page), name="\u202e").text


def test_the_first_admin_gives_the_club_a_clean_name(site):
    answers = {"name": "Head", "password": PASSWORD, "audience": "club"}
    with site.browser() as browser:
        submit(browser, first_admin.link(), club="Oak\n\u202eHill", **answers)
    assert Club.current().name == "Oak Hill"
