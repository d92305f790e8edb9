"""A class moves up, or leaves and is erased."""

import pytest
from django.contrib.auth.models import Permission

from chessdada.club.erasing import erasure, leavers
from chessdada.players.groups import groups
from chessdada.players.models import Player
from chessdada.web import previews
from lobby.models import Line
from lobby.tournaments.models import Tournament
from tests.club.organising import enrol, group_called, organiser, send, signed_in, words
from tests.series.seasons import planned
from tests.tournaments.events import record

PAGE = "/groups/5b/year-end"


@pytest.fixture
def pupils(site):
    names = {"Ann": "Sam Taylor", "Ben": "Sam Taylor", "Cat": "Cat Quill"}
    return [enrol(name, full_name, "5B") for name, full_name in names.items()]


def members(group):
    return sorted(group_called(group).memberships.values_list("player__username", flat=True))


def erased():
    return Player.objects.exclude(erased_at=None).count()


def test_a_class_moves_up_once_and_leaves_one_behind(site, pupils):
    with signed_in(site, organiser("Head")) as head:
        two = [each.id for each in pupils[:2]]
        preview = send(head, head.get(PAGE), step="move", to="6B", member=two)
        assert "2 members move Sam Taylor (Ann) Sam Taylor (Ben) 1 stays" in words(preview)
        assert len(groups.by_name()) == 1
        assert "2 members moved from 5B to 6B" in words(send(head, preview))
        assert "have left 5B already" in words(send(head, preview))
    assert (members("5B"), members("6B")) == (["Cat"], ["Ann", "Ben"])


def test_a_move_is_tied_to_its_preview(admin, pupils):
    preview = send(admin, admin.get(PAGE), step="move", to="class 6b")
    enrol("Old", "", "6B")
    again = send(admin, preview)
    assert "6B still has 1 member" in words(again)
    assert members("6B") == ["Old"]
    send(admin, again)
    assert members("6B") == ["Ann", "Ben", "Cat", "Old"]


def test_a_site_organiser_does_not_move_another_organiser(site, pupils):
    groups.add_members(group_called("5B"), [(teacher := organiser("Teacher", "5B")).id])
    with signed_in(site, organiser("Head")) as head:
        ticked = [teacher.id, pupils[0].id]
        send(head, send(head, head.get(PAGE), step="move", to="6B", member=ticked))
    assert members("6B") == ["Ann"]


def test_each_step_needs_its_own_authority(site, pupils):
    eraser = Player.objects.named(enrol("Eraser").username)
    eraser.update(is_staff=True)
    eraser.get().user_permissions.add(Permission.objects.get(codename="delete_player"))
    people = (organiser("Teacher", "5B"), organiser("Head"), eraser.get())
    for person, expected in zip(people, ([403, 403], [200, 403], [403, 200]), strict=True):
        with signed_in(site, person) as browser:
            page, fields = browser.get(PAGE), {"to": "6B", "member": pupils[0].id}
            answers = [send(browser, page, step=step, **fields) for step in ("move", "erase")]
            assert [each.status_code for each in answers] == expected


def test_a_class_is_erased_with_its_names_and_keeps_its_games(site, admin, pupils):
    game, ann = record("Ann", "Ben"), site.sign_in("Ann")
    planned("Ann, Cat Quill and Sam Taylor v Ben")
    site.member("Zed").tab().ask("chat.say", room="main", text="Cat beat Ann, and ben too")
    site.sign_in("Cat").tab().ask("chat.say", room="main", text="Hello Ann")
    preview = send(admin, admin.get(PAGE), step="erase")
    assert "Hello" not in words(preview)
    assert "nobody was erased" in words(send(admin, preview, name="6B"))
    assert erased() == 0
    assert "erased 3 members of 5B" in words(send(admin, preview, name="5b"))
    one, two, three = (f"Erased-{each.id}" for each in pupils)
    assert Line.objects.get().text == f"{three} beat {one}, and ben too"
    assert Tournament.objects.get().name in {
        f"{one}, {three} and {namesake} v {two}" for namesake in (one, two)
    }
    assert site.get(f"/games/{game.id}")["white"]["name"] == one
    assert (members("5B"), ann.call("GET", "/me").status_code) == ([], 401)


def test_a_player_in_a_game_outdates_the_preview_and_then_stays(site, admin, pupils):
    preview = send(admin, admin.get(PAGE), step="erase")
    site.match(site.sign_in("Ann")).play("e4 e5")
    again = send(admin, preview, name="5B")
    assert ("Ann is in a game" in words(again), erased()) == (True, 0)
    send(admin, again, name="5B")
    assert (members("5B"), erased()) == (["Ann"], 2)


def test_a_failure_half_way_erases_nobody(pupils, monkeypatch):
    admin, carry_out = Player.objects.create_superuser("admin"), erasure.carry_out

    def fail_at_cat(admin, player, *rest):
        if player.username == "Cat":
            raise OSError
        carry_out(admin, player, *rest)

    monkeypatch.setattr(erasure, "carry_out", fail_at_cat)
    with pytest.raises(OSError):  # noqa: PT011
        leavers.erase(admin, pupils, [], previews.fingerprint(leavers.plan(admin, pupils)))
    assert (members("5B"), erased()) == (["Ann", "Ben", "Cat"], 0)
