"""The roles that an admin can give, and how the admin's pages show them."""

import re

from django.contrib.auth.models import Group

from chessdada.club import roles
from tests.club.organising import enrol, words
from tests.harness.clients import submit


def test_an_inspector_has_the_whole_role_after_a_sites_first_start(served):
    site = served()
    site.run("migrate")
    script = "print(*Group.objects.get(name='Inspectors').permissions.values_list('codename'))"
    held = re.findall(r"view_\w+", site.run("shell", "-c", script).stdout)
    assert sorted(held) == sorted(each.split(".")[1] for each in roles.PERMISSIONS["Inspectors"])


def test_roles_are_never_called_groups(admin):
    role = Group.objects.get(name="Inspectors").id
    for page in ("", "add/", f"{role}/change/", f"{role}/delete/"):
        text = words(admin.get(f"/admin/auth/group/{page}"))
        assert "Roles" in text
        text = text.replace("Members Groups Results", "")  # The menu names the club's groups.
        assert not re.search(r"Groups|(Add|Change|Select|delete the) group", text), page


def test_a_players_roles_are_boxes_to_tick(admin):
    ann, role = enrol("Ann"), Group.objects.get(name="Organisers")
    shown = admin.get(page := f"/admin/players/player/{ann.id}/change/")
    assert ("Roles:" in words(shown), "Groups:" in words(shown)) == (True, False)
    assert shown.text.count('type="checkbox" name="groups"') == 2
    submit(admin, page, username="Ann", groups=role.id)
    assert list(ann.groups.all()) == [role]
    submit(admin, page, username="Ann")
    assert list(ann.groups.all()) == []
