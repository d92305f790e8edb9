"""What organisers may do, and that the role cannot be used to take an account."""

import re

import pytest

from chessdada.players.groups import groups
from chessdada.players.models import ClubGroup, Membership, Player
from games.models import Game
from lobby.models import Room
from tests.club.organising import (
    confirm,
    enrol,
    organiser,
    passwords_on,
    send,
    signed_in,
    upload,
    words,
)
from tests.harness.clients import PASSWORD, submit


@pytest.fixture
def teacher(site):
    enrol("AdaL", "Ada Lind", "5B")
    enrol("BenO", "Ben Oro", "5B", imported=False)
    enrol("CyP", "Cy Park", "6C")
    with signed_in(site, organiser("Teacher", "5B")) as browser:
        yield browser


def change(browser, what, name="", group="5b"):
    return submit(browser, "/groups", f"/groups/{group}", change=what, name=name)


def everyones_slips(browser):
    ids = list(Player.objects.values_list("id", flat=True))
    return list(passwords_on(send(browser, browser.get("/slips"), player=ids).text))


def test_a_teacher_imports_only_into_their_own_groups(teacher):
    refused = upload(teacher, "/roster", "Name,Class\nDi Roe,5b\nEd Roe,6C\nFay Roe,")
    assert "Line 3: “6C” is not one of your groups. Line 4: The group is missing" in words(refused)
    done = confirm(teacher, upload(teacher, "/roster", "username,name\n,Di Roe\nCyP,", group="5b"))
    assert list(passwords_on(done.text)) == ["DiR"]
    assert not Membership.objects.filter(player__username="CyP", group__slug="5b").exists()


def test_a_teacher_cannot_take_in_an_account_or_give_roles(teacher):
    for what in ("add_member", "add_organiser", "remove_organiser", "delete"):
        assert change(teacher, what, "CyP").status_code == 403
    assert change(teacher, "rename", "Mine", group="6c").status_code == 404
    assert submit(teacher, "/groups", name="7D").status_code == 403
    assert submit(teacher, "/organise", "/members/CyP", full_name="X").status_code == 403
    assert teacher.get("/admin/").status_code == 302


def test_passwords_are_given_only_within_an_organisers_reach(site, teacher):
    colleague = organiser("Colleague", "6C")
    Membership.objects.create(player=colleague, group=ClubGroup.objects.first(), imported=True)
    Player.objects.create_user("Inspector", is_staff=True)
    assert everyones_slips(teacher) == ["AdaL"]
    with signed_in(site, organiser("Secretary")) as secretary:
        assert everyones_slips(secretary) == ["AdaL", "BenO", "CyP"]
        assert "only a superuser can add" in change(secretary, "add_member", "Inspector").text


def test_new_slips_pass_over_chosen_passwords_and_survive_a_reload(site, teacher, admin):
    site.sign_in("BenO")
    page = admin.get("/slips?group=5b")
    ((name, password),) = passwords_on(send(admin, page).text).items()
    assert "Nothing was changed now" in send(admin, page).text
    assert name == "AdaL"
    assert Player.objects.named("AdaL").get().check_password(password)
    assert Player.objects.named("BenO").get().check_password(PASSWORD)


def test_a_teacher_records_results_only_between_members_of_one_group(site, teacher):
    def status(black):
        games = [{"white": "AdaL", "black": black, "result": "1-0"}]
        return site.sign_in("Teacher").call("POST", "/results", json={"games": games}).status_code

    assert (status("BenO"), status("CyP")) == (200, 403)
    ClubGroup.objects.get(slug="6c").organisers.add(Player.objects.named("Teacher").get())
    assert status("CyP") == 403
    with signed_in(site, organiser("Colleague", "6C")) as colleague:
        assert colleague.get(f"/results/{Game.objects.get().id}/correct").status_code == 403
        assert "Ada" not in colleague.get("/results").text


def test_a_group_is_made_renamed_given_a_room_and_deleted(site, teacher, admin):
    assert submit(admin, "/groups", name="Main").headers["Location"] == "/groups/main"
    assert "There is a group called 5B already" in submit(admin, "/groups", name="5b").text
    assert "Do you mean Cy Park (CyP)?" in change(admin, "add_member", "Cy Prak", "main").text
    change(admin, "add_member", "park cy", "main")
    change(admin, "add_organiser", "Teacher", "main")
    change(teacher, "rename", "First team", "main")
    assert site.sign_in("CyP").call("GET", "/groups").json()["items"] == [
        {"slug": "6c", "name": "6C", "members": 1},
        {"slug": "main", "name": "First team", "members": 1},
    ]
    for _ in range(2):
        change(teacher, "make_room", group="main")
    room = Room.objects.get(group__slug="main")
    assert (room.slug, room.name) == ("main-2", "First team")
    assert "is limited to this group" in change(admin, "delete", group="main").text
    change(admin, "delete", group="6c")
    assert [group.slug for group in ClubGroup.objects.all()] == ["5b", "main"]


def test_a_site_organiser_moves_a_member_on_the_members_page(site, teacher):
    def groups_of_ada():
        return list(ClubGroup.objects.filter(memberships__player__username="AdaL"))

    before = groups_of_ada()
    ClubGroup.objects.get(slug="6c").organisers.add(Player.objects.named("Teacher").get())
    assert 'name="join"' not in teacher.get("/members/AdaL").text
    assert submit(teacher, "/members/AdaL", join="6c").status_code == 403
    assert groups_of_ada() == before
    with signed_in(site, organiser("Secretary")) as secretary:
        assert re.findall(r'<option value="(\w+)"', secretary.get("/members/AdaL").text) == ["6c"]
        assert submit(secretary, "/members/AdaL", join="gone").status_code == 404
        assert submit(secretary, "/members/AdaL", "/members/Teacher", join="5b").status_code == 403
        for _ in range(2):
            submit(secretary, "/members/AdaL", join="6c")
            assert "Remove from 6C" in secretary.get("/members/AdaL").text
        assert submit(secretary, "/members/AdaL", leave="5b").headers["Location"] == "/members/AdaL"
    assert [group.slug for group in groups_of_ada()] == ["6c"]


def test_a_groups_size_counts_its_open_accounts(teacher, admin):
    groups.create("7D")
    Player.objects.named("BenO").update(is_active=False)
    enrol("DiR", "Di Roe", "6C")
    assert "5B 1 member 6C 2 members Pair 7D 0 members" in words(admin.get("/groups"))


def test_the_groups_are_listed_fifty_at_a_time(admin):
    slugs = [groups.create(f"Class {number:02}").slug for number in range(51)]
    pages = [admin.get(f"/groups?page={number}").text for number in (1, 2)]
    assert [re.findall(r'href="/groups/(.+?)"', page) for page in pages] == [slugs[:50], slugs[50:]]
    assert 'href="?page=2"' in pages[0]


def test_a_name_that_an_organiser_set_is_not_the_members_to_change(site, teacher):
    ada = Player.objects.named("AdaL").get()
    with signed_in(site, ada) as own:
        submit(own, "/account/name", full_name=" Ada   Lovelace ")
        assert site.sign_in("AdaL").profile["full_name"] == "Ada Lovelace"
        submit(teacher, "/members/AdaL", full_name="Ada Lind")
        assert "An organiser set" in submit(own, "/account/name", full_name="Batman").text
    assert "longer than 100" in submit(teacher, "/members/AdaL", full_name="a" * 101).text
    submit(teacher, "/members/AdaL", leave="5b")
    assert teacher.get("/members/AdaL").status_code == 403
    assert site.sign_in("AdaL").profile["full_name"] == "Ada Lind"
