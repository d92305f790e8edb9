"""The menu that the organisers' pages and the admin share, as each role sees it."""

import re

import pytest
from django.contrib.auth.models import Group, Permission
from django.urls import reverse

from chessdada.players.models import Player
from chessdada.site.club_menu import SECTIONS
from tests.club.organising import enrol, organiser, signed_in

EVERYDAY = ["Overview", "Members", "Groups", "Results", "Tournaments", "Ratings"]
OPEN_TO_ALL = {"/members", "/tournaments", "/rating-list", "/ratings"}


def admin_with(role=None, permission=None, **fields):
    player = enrol("Keeper")
    Player.objects.filter(id=player.id).update(is_staff=True, **fields)
    player.groups.set(Group.objects.filter(name=role))
    player.user_permissions.set(Permission.objects.filter(codename=permission))
    return player


ROLES = {
    "a group's organiser": (lambda: organiser("Teacher", "5B"), EVERYDAY),
    "a site organiser": (lambda: organiser("Secretary"), [*EVERYDAY, "Settings"]),
    "an inspector": (
        lambda: admin_with("Inspectors"),
        ["Overview", "Members", "Results", "Reports", "Ratings", "Fair play", "Settings"],
    ),
    "an admin of the settings": (
        lambda: admin_with(permission="change_club"),
        ["Overview", "Members", "Ratings", "Settings", "Health"],
    ),
    "a superuser": (lambda: admin_with(is_superuser=True), list(SECTIONS)),
}


def links(page, row):
    """Return the address, the mark and the label of each link in a row of the menu."""
    nav = "".join(re.findall(rf'<nav class="club-{row}".*?</nav>', page, re.S))
    return re.findall(r'<a href="(.*?)"( aria-current="\w+")?>(.*?)</a>', nav)


def marked(page):
    return [label for row in ("sections", "pages") for _, mark, label in links(page, row) if mark]


@pytest.mark.parametrize("role", ROLES)
def test_the_menu_offers_each_role_exactly_the_pages_that_it_can_open(site, role):
    make, expected = ROLES[role]
    with signed_in(site, make()) as browser:
        (entrance,) = re.findall(r'<a href="([^"]+)">Organise</a>', browser.get("/daily").text)
        sections = links(browser.get(entrance).text, "sections")
        assert [label for *_, label in sections] == expected
        offered = set()
        for address, _, label in sections:
            page = browser.get(address).raise_for_status().text
            assert marked(page)[0] == label
            offered |= {address, *(address for address, *_ in links(page, "pages"))}
        every = {reverse(page.view) for pages in SECTIONS.values() for page in pages}
        opened = {address for address in every if browser.get(address).status_code == 200}
    assert offered <= opened
    assert opened - offered <= OPEN_TO_ALL


def test_a_page_that_is_reached_from_a_list_marks_that_list(admin):
    ada = enrol("AdaL", "Ada Lind", "5B")
    for page in ("change", "history", "suspend", "adjust", "password"):
        found = admin.get(f"/admin/players/player/{ada.id}/{page}/").text
        assert marked(found) == ["Members", "Players"]
    assert marked(admin.get("/groups/5b/chat").text) == ["Groups"]


def test_a_member_without_a_role_gets_no_menu(site):
    with signed_in(site, enrol("AdaL")) as browser:
        page = browser.get("/rating-list").raise_for_status().text
    assert ("club-menu" in page, ">Organise<" in page) == (False, False)


def test_the_admin_has_the_sites_frame_and_none_of_djangos_stylesheets(admin):
    for path in ("", "players/player/", "auth/group/add/", "password_change/", "health/"):
        page = admin.get(f"/admin/{path}").raise_for_status().text
        assert 'class="masthead"' in page
        assert '<a href="/about">Contact and privacy</a>' in page
        assert "admin/css/" not in page
