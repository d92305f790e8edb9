"""A new site's first admin, and what admins do with a selection of players."""

import csv
import io
import re

from chessdada.club import first_admin
from chessdada.players.models import Club, Membership, Player
from tests.club.organising import enrol, group_called, passwords_on, send, set_club, words
from tests.harness.clients import PASSWORD, submit

LIST = "/admin/players/player/"
FOUNDER = {"club": "Ely Chess", "name": "Founder", "password": PASSWORD, "audience": "school"}


def test_the_server_prints_the_link_that_makes_its_first_admin(migrated):
    site = migrated()
    site.start()
    link = re.search(r"To become its admin, open http://[^/]+(\S+)", site.log.read_text())[1]
    with site.browser() as browser:
        assert submit(browser, link, **FOUNDER).headers["Location"] == "/organise"
        steps = words(browser.get("/organise"))
        assert "Name your club done Bring in your members Record some results" in steps
        assert browser.get("/admin/").status_code == 200
    assert site.call("GET", "/members").status_code == 401


def test_the_first_admin_needs_the_key_and_is_made_only_once(site):
    set_club(members_only=True)
    with site.browser() as browser, site.browser() as late:
        for wrong in ("/setup", "/setup?key=", f"{first_admin.link()}0"):
            assert submit(browser, "/sign-in", wrong, **FOUNDER).status_code == 403
        weak = submit(browser, first_admin.link(), **FOUNDER | {"password": "chess"})
        assert "too short" in weak.text
        submit(browser, first_admin.link(), **FOUNDER)
        submit(late, "/sign-in", first_admin.link(), **FOUNDER | {"name": "Usurper"})
    assert list(Player.objects.values_list("username", "is_superuser")) == [("Founder", True)]
    assert (Club.current().name, Club.current().members_only) == ("Ely Chess", True)


def act(admin, action, *players):
    ids = [player.id for player in players]
    return submit(admin, LIST, action=action, index=0, _selected_action=ids)


def test_a_selection_is_grouped_suspended_and_given_slips(admin):
    ada, ben, me = enrol("AdaL", "Ada Lind"), enrol("BenO"), Player.objects.named("admin").get()
    group_called("5B")
    send(admin, act(admin, "add_to_group", ada, ben), group="5b")
    send(admin, act(admin, "remove_from_group", ben), group="5b")
    assert Membership.objects.get().player == ada
    assert "BenO" not in admin.get(f"{LIST}?group=5b").text

    asked = act(admin, "suspend", ben, me)
    assert not Player.objects.filter(is_active=False).exists()
    send(admin, asked)
    assert list(Player.objects.filter(is_active=False)) == [ben]
    send(admin, act(admin, "lift", ada, ben))
    assert not Player.objects.filter(is_active=False).exists()

    offered = admin.get(act(admin, "new_slips", ada, me).headers["Location"])
    assert list(passwords_on(send(admin, offered).text)) == ["AdaL"]


def test_a_selection_is_exported_with_its_text_as_text(admin):
    ada, _ = enrol("AdaL", "=Ada, Lind", "5B", "First team"), enrol("BenO")
    (row,) = csv.DictReader(io.StringIO(act(admin, "export", ada).content.decode("utf-8-sig")))
    assert (row["username"], row["full name"]) == ("AdaL", "'=Ada, Lind")
    assert (row["member of"], row["rating"], row["status"]) == ("5B; First team", "1200", "Member")
