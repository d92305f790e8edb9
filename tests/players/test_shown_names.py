"""The one name under which a person is shown."""

import re
from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from chessdada.club.roster import enrolling
from chessdada.club.roster.planning import Planner
from chessdada.club.roster.reading import Member
from chessdada.files.problems import Place
from chessdada.live.models import Change
from chessdada.notifications.models import Notification
from chessdada.notifications.schemas import text_of
from chessdada.players import accounts
from chessdada.players.groups.authority import CONSOLE
from chessdada.players.models import Player
from chessdada.players.names.shown_names import ShownNames
from chessdada.players.topics import NAMES
from chessdada.web.viewer import Sight, Viewer
from games.models import Game
from games.recording import PlayedGame
from ratings.recorded import Batch
from tests.club.organising import enrol, set_club
from tests.harness.clients import PASSWORD, submit

SEES_ALL = Viewer(sight=Sight(full_names=None))


@pytest.fixture
def people(site):
    return enrol("samt", "Sam Taylor"), enrol("samt2", "Sam Taylor"), enrol("Lucy", "Łucja Wójcik")


def shown(viewer, players):
    return list(map(ShownNames(viewer).of, players))


def linked_names(page):
    return re.findall(r'<span class="name" dir="auto">(.*?)</span>', page.text.split("<main")[1])


def test_only_namesakes_have_a_handle_beside_their_full_name(people):
    assert shown(SEES_ALL, [*people, enrol("Tal")]) == [
        *("Sam Taylor (samt)", "Sam Taylor (samt2)", "Łucja Wójcik", "Tal")
    ]
    assert ShownNames(SEES_ALL).of(people[2], with_handle=True) == "Łucja Wójcik (Lucy)"


def test_a_handle_does_not_give_away_a_namesake_who_is_hidden(people):
    sam, _, lucy = people
    teacher = Viewer(sight=Sight(full_names=frozenset({sam.id, lucy.id})))
    assert shown(teacher, people) == ["Sam Taylor", "samt2", "Łucja Wójcik"]
    assert shown(Viewer(sam.id), people) == ["Sam Taylor", "samt2", "Lucy"]
    assert shown(Viewer(), people) == ["samt", "samt2", "Lucy"]


def test_a_full_name_is_told_apart_from_somebody_elses_handle(site):
    players = enrol("Tal"), enrol("Misha", "tal"), enrol("Euwe", "Euwe")
    assert shown(SEES_ALL, players) == ["Tal", "tal (Misha)", "Euwe"]


def test_any_number_of_names_takes_one_query_and_a_visitors_take_none(people):
    players = list(Player.objects.defer("folded_full_name"))
    for viewer, expected in ((SEES_ALL, 1), (Viewer(), 0)):
        with CaptureQueriesContext(connection) as queries:
            shown(viewer, players)
        assert len(queries) == expected


@pytest.mark.parametrize(
    ("real_names", "sam", "other_sam", "lucy"),
    [
        ("everyone", "Sam Taylor (samt)", "Sam Taylor (samt2)", "Łucja Wójcik"),
        ("members", "samt", "samt2", "Lucy"),
    ],
)
def test_a_visitor_sees_the_same_names_everywhere(site, people, real_names, sam, other_sam, lucy):
    set_club(real_names=real_names)
    played = (PlayedGame(people[2].id, each.id, "1-0", date(2025, 1, 10)) for each in people[:2])
    list(Batch(played).apply(None))
    game = Game.objects.get(black=people[0])
    assert f"<title>{lucy} v {sam} ·" in site.page(f"/games/{game.id}").text
    assert sorted(linked_names(site.page("/players/Lucy"))) == [sam, other_sam]
    for path in ("/rating-list", "/members"):
        assert set(linked_names(site.page(path))) == {sam, other_sam, lucy}
    names = site.call("GET", "/names?of=samt,SAMT2,Lucy,nobody,,%00").json()
    assert names == {"samt": sam, "samt2": other_sam, "Lucy": lucy}
    for path in ("/", f"/games/{game.id}", "/players/Lucy"):
        assert ("Taylor" in site.page(path).text) == (real_names == "everyone"), path


def test_a_notification_names_the_other_player_as_its_reader_sees_them(site, people):
    row = Notification(text="{other} invites you.", other=people[1])
    assert text_of(row, 0, ShownNames(SEES_ALL)) == "Sam Taylor (samt2) invites you."
    assert text_of(row, 0, ShownNames(Viewer(people[0].id))) == "samt2 invites you."


def test_a_listed_name_has_no_handle_and_hides_what_a_page_hides(people):
    assert [ShownNames(viewer).listed(people[1]) for viewer in (SEES_ALL, Viewer())] == [
        *("Sam Taylor", "samt2")
    ]


def test_whatever_can_make_a_namesake_is_published(site):
    def publishes(change):
        earlier = list(Change.objects.values_list("id", flat=True))
        change()
        return Change.objects.exclude(id__in=earlier).filter(topics__contains=NAMES()).exists()

    assert publishes(lambda: enrol("samt", "Sam Taylor"))
    sam = Player.objects.get(username="samt")
    assert publishes(lambda: accounts.change_full_name(sam.id, "Tal", by_organiser=True))
    sam.username = "Misha"
    assert publishes(lambda: sam.save(update_fields=["username"]))
    with site.browser() as browser:
        assert not publishes(lambda: submit(browser, "/sign-in", "/guest"))
        assert publishes(lambda: submit(browser, "/register", name="Tal", password=PASSWORD))
    assert not Player.objects.get(username="Tal").guest
    plan = Planner([Member(Place(1), "Ada")], CONSOLE).plan()
    assert publishes(lambda: list(enrolling.enrol(plan, enrolling.slips_for(plan), "admin")))
