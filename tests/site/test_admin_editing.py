"""Change forms and confirmations that were left open while something else changed."""

from django.contrib import admin as django_admin
from django.contrib.auth.models import Group

from chessdada.admin import MODEL_ADMINS
from chessdada.players.models import Club, Player
from chessdada.web.admin import ReadOnlyAdmin
from chessdada.web.admin_editing import EditingAdmin
from lobby.models import Report, Room
from tests.harness.clients import PASSWORD, as_shown, submit
from tests.ratings.results import fresh, member

OUTDATED = "no longer what you previewed"


def left_open(admin, page):
    """Opens a page now, and returns a function that sends its form later."""
    shown = as_shown(admin.get(page).text)
    return lambda action=page, **fields: submit(admin, "/admin/", action, **shown, **fields)


def change_page(player):
    return f"/admin/players/player/{player.id}/change/"


def test_every_admin_that_edits_saves_only_changes():
    def edits(model, kind):
        made = kind(model, django_admin.site)
        return not isinstance(made, ReadOnlyAdmin) and set(made.readonly_fields) < {
            field.name for field in model._meta.fields if not field.primary_key
        }

    editing = [kind for model, kind in MODEL_ADMINS.items() if edits(model, kind)]
    assert len(editing) >= 4
    assert [kind for kind in editing if not issubclass(kind, EditingAdmin)] == []


def test_a_save_keeps_what_others_changed_meanwhile(admin):
    tal = member("Tal")
    old, theirs, mine = (Group.objects.create(name=name) for name in ("Old", "Theirs", "Mine"))
    tal.groups.add(old)
    room = Room.objects.get(slug="casual")
    save_player = left_open(admin, change_page(tal))
    save_room = left_open(admin, f"/admin/lobby/room/{room.id}/change/")
    save_club = left_open(admin, "/admin/players/club/")

    tal.groups.add(theirs)
    Player.objects.filter(id=tal.id).update(email="tal@example.org", is_staff=True)
    Room.objects.update(chat=False)
    Club.objects.create(id=1, guests=False)

    save_player(username="Mikhail", groups=mine.id)
    save_room(name="Friendlies", chat="on")
    save_club(
        name="ChessDada",
        language="en",
        real_names="organisers",
        guests="on",
        self_registration="on",
        chat="on",
    )
    tal = fresh(tal)
    assert (tal.username, tal.email, tal.is_staff) == ("Mikhail", "tal@example.org", True)
    assert set(tal.groups.all()) == {theirs, mine}
    assert (fresh(room).name, fresh(room).chat) == ("Friendlies", False)
    assert list(Club.objects.values_list("guests", "guest_chat")) == [(False, False)]


def test_a_new_name_follows_the_rules_and_an_old_one_may_stay(site, admin):
    guest = Player.objects.named(site.guest().name).get()
    for name, cause in {"console": "reserved", "erased-9": "reserved", "Guest1": "Only"}.items():
        assert cause in submit(admin, change_page(guest), username=name).text
    assert (
        "taken" in submit(admin, change_page(guest), username=member("Tal").username.upper()).text
    )
    submit(admin, change_page(guest), username=guest.username, email="who@example.org")
    assert (fresh(guest).username, fresh(guest).email) == (guest.username, "who@example.org")


def test_the_only_superuser_cannot_step_down(admin):
    me = Player.objects.get()
    Player.objects.create_superuser("Away", is_active=False)
    for kept in ("is_staff", "is_superuser"):
        answer = submit(admin, change_page(me), username="admin", **{kept: "on"})
        assert "admin is the only superuser" in answer.text
    assert (fresh(me).is_staff, fresh(me).is_superuser) == (True, True)
    Player.objects.create_superuser("Deputy")
    submit(admin, change_page(me), username="admin", is_superuser="on")
    assert not fresh(me).is_staff


def test_a_player_is_not_seen_before_their_first_visit(site, admin):
    pupil = Player.objects.create_user("Pupil", PASSWORD)
    pages = (change_page(pupil), "/admin/players/player/?q=pupil")
    assert [">Never<" in admin.get(page).text for page in pages] == [True, True]
    site.call("POST", "/sessions", json={"name": "Pupil", "password": PASSWORD})
    assert [">Never<" in admin.get(page).text for page in pages] == [False, False]


def test_no_confirmation_does_more_than_its_page_showed(site, admin):
    guest, room = site.guest(), Room.objects.get(slug="casual")
    player, tab = Player.objects.named(guest.name).get(), guest.tab()
    tab.ask("report.send", game=(game := site.match().id), text="Look")
    report = f"/admin/lobby/report/{Report.objects.get().id}"
    delete = left_open(admin, f"/admin/lobby/room/{room.id}/delete/")
    suspend = left_open(admin, f"/admin/players/player/{player.id}/suspend/")
    close = left_open(admin, f"{report}/change/")

    tab.ask("table.open", room="casual", initial=60, increment=0)
    tab.ask("report.send", game=game, text="And at move 9")
    guest.call("POST", "/accounts", json={"name": "Tal", "password": PASSWORD}).raise_for_status()

    for answer, news in (
        (lambda: admin.get(delete(post="yes").headers["location"]), "where Tal is waiting"),
        (lambda: suspend(wanted="suspend"), "Suspend Tal?"),
        (lambda: admin.get(close(f"{report}/close/").headers["location"]), "at move 9"),
    ):
        page = answer().text
        assert (OUTDATED in page, news in page) == (True, True), news
    assert Room.objects.contains(room)
    assert (fresh(player).is_active, Report.objects.get().closed) == (True, False)
