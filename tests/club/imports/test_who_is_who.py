"""A roster never merges two people, and never splits one, without asking."""

import pytest
from django.core.management import CommandError

from chessdada.club.erasing import erasure
from chessdada.club.models import WaitingLine
from chessdada.players.groups import groups
from chessdada.players.models import ClubGroup, Player
from tests.club import workbooks
from tests.club.imports.test_roster import accounts, memberships
from tests.club.organising import (
    confirm,
    enrol,
    group_called,
    organiser,
    passwords_on,
    send,
    signed_in,
    upload,
    words,
)
from tests.tournaments.events import record

PAGE = "/roster"


@pytest.fixture
def run(importing):
    return lambda *arguments: importing("players", *arguments)


@pytest.mark.parametrize(
    "text",
    [
        "Username,Name,Class\nJamesB,James Brown,5B",
        "Username,Class\nJamesB,5B",
        "Name,Class\nJamesB,5B",
    ],
)
def test_a_stranger_who_has_the_handle_does_not_get_the_pupils_place(site, admin, run, text):
    site.member("JamesB")
    with pytest.raises(CommandError, match=r"may be JamesB, or someone new.* --new 2"):
        run(text)
    preview = upload(admin, PAGE, text)
    assert "registered themselves" in words(preview)
    assert list(passwords_on(confirm(admin, preview).text)) == ["JamesB2"]
    assert (accounts()[0], memberships()) == (("JamesB", "", 1200), [("JamesB2", "5B")])
    assert "Nothing changed" in run(text)


def test_a_line_can_be_said_to_be_a_member_whose_name_is_nothing_like_it(run):
    run("Name,Class\nWilliam Smith,5B")
    text = "Name,Class\nBill Jones,6C"
    with pytest.raises(CommandError, match=r"Line 2: .* no member has the username “Will”"):
        run(text, "--same", "2=Will")
    with pytest.raises(CommandError, match="nobody is listed on line “3”"):
        run(text, "--same", "3=WilliamS")
    for _ in range(2):
        run(text, "--same", "2=williams")
        assert memberships() == [("WilliamS", "5B"), ("WilliamS", "6C")]


def test_a_member_who_registered_is_asked_about_once(site, run):
    site.member("JamesB")
    run(text := "Username,Name\nJamesB,James Brown", "--same", "all")
    assert accounts() == [("JamesB", "James Brown", 1200)]
    assert "Nothing changed" in run(text)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Name,Class\nOliver,5B", "Name,Class\nOliver,6C"),
        ("First name,Class\nOliver,5B", "Name,Class\nOliver Smith,5B"),
        ("Name,Class\nWang Li,5B", "Name,Class\nLi Wang,5B"),
        ("Name\nWang Li", "Name\nLi Wang"),
        ("Name,Class\nIvy Moss,5B", "Name\nIvy Moss"),
        ("Name,Class\nOliver Smith,5B", "Name,Class\nOliver James Smith,5B"),
        ("Name,Class\nOlivr Smith,5B", "Name,Class\nOliver Smith,5B"),
        ("Name,Email\nIvy Moss,home@example.org", "Name,Email\nJo Moss,home@example.org"),
        ("Name,Email\nIvy Moss,a@example.org", "Name,Email\nIvy Moss,b@example.org"),
        ("Login,Name\nJamesB,James Black", "Login,Name\nJamesB,James Brown"),
        ("Login,Name,Class\nivy1,Ivy Moss,5B", "Login,Name,Class\nivy2,Ivy Moss,5B"),
    ],
)
def test_less_than_a_certain_match_is_a_question(run, first, second):
    run(first)
    with pytest.raises(CommandError, match=r"Line 2: .* may be .* --same 2=\w+ or --new 2"):
        run(second)
    assert "Players to import: 0" in run(second, "--same", "2", "--preview")
    run(second, "--new", "2")
    assert "Nothing changed" in run(first) + run(second)
    assert len(accounts()) == 2


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Name,Class\nIvy Moss,5B", 'NAME;Form\n"MOSS, ivy";5 b'),
        (
            "Name,Class,Email\nIvy Moss,5B,i@example.org",
            "Name,Class,Email\nMoss Ivy,6B,I@example.org",
        ),
        ("Name,Class\nIvy Moss,5B", "Username,Class\nivym,6B"),
    ],
)
def test_a_handle_an_email_or_a_name_within_the_group_is_certain(run, first, second):
    run(first)
    assert "IvyM has an account already" in run(second)
    assert accounts() == [("IvyM", "Ivy Moss", 1200)]


@pytest.mark.parametrize("heading", ["Name", "First name"])
def test_two_olivers_in_a_list_of_first_names_are_two_pupils(run, heading):
    text = f"{heading},Class\nOliver,5B\nAmy,5B\nOliver,5B"
    assert "Line 4: “Oliver” is on line 2 too. They are taken for two people" in run(text)
    assert "Nothing changed" in run(text)
    assert memberships() == [("Amy", "5B"), ("Oliver", "5B"), ("Oliver2", "5B")]


@pytest.mark.parametrize(
    ("garbled", "mended"),
    [
        ("Ivy Peńa", "Ivy Peña"),
        ("Ivy Rivičre", "Ivy Rivière"),
        ("RenÃ©e BrontÃ«", "Renée Brontë"),
        ("Ivy Pe?a", "Ivy Peña"),
        ("Èâàí Îðëîâ", "Иван Орлов"),
    ],
)
def test_a_mended_list_is_asked_about_and_mends_the_name(run, garbled, mended):
    run(f"Name,Class\n{garbled},5B")
    with pytest.raises(CommandError, match="may be"):
        run(text := f"Name,Class\n{mended},5B")
    run(text, "--same", "all")
    assert [name for _, name, _ in accounts()] == [mended]
    assert "Nothing changed" in run(text)


def test_the_choices_show_the_group_the_rating_and_the_last_game(admin):
    enrol("OliverS", "Oliver Smith", "5B")
    enrol("OliverS2", "Oliver Smith", "5C")
    record("OliverS", enrol("Amy").username)
    shown = words(upload(admin, PAGE, "Name,Class\nOliver Smith,6B"))
    assert "Oliver Smith (OliverS) 5B · rated 1220 · last game on " in shown
    assert "Oliver Smith (OliverS2) 5C · rated 1200 · no games yet" in shown


def test_one_account_is_not_given_to_two_pupils_of_a_class(run):
    enrol("OliverS", "Oliver Smith", "5B")
    with pytest.raises(CommandError, match=r"list\.\nLine 3: "):
        run("Name,Class\nOliver Smith,6B\nOliver Smith,6B", "--same", "all")


def test_a_pupil_can_move_on_while_a_namesake_takes_his_place(run):
    enrol("OliverS", "Oliver Smith", "5B")
    text = "Name,Class\nOliver Smith,5B\nOliver Smith,6B"
    run(text, "--new", "2", "--same", "3=OliverS", "--move-from", "5B")
    assert memberships() == [("OliverS", "6B"), ("OliverS2", "5B")]


def test_someone_who_is_listed_twice_gets_one_account(run):
    run(text := "Name,Email,Group\nIvy Moss,i@example.org,5B\nIvy Moss,i@example.org,Squad")
    assert memberships() == [("IvyM", "5B"), ("IvyM", "Squad")]
    assert "Nothing changed" in run(text)
    with pytest.raises(
        CommandError, match=r"Line 3: “ADA” is on line 2 too. Usernames must differ"
    ):
        run("Username\nAda\nADA")


def test_a_team_that_repeats_a_class_is_asked_about(run):
    rows = [["Name"], ["Ivy Moss"], ["Jo Park"], ["Al Wu"]]
    saved = workbooks.of_sheets({"5B": rows, "Squad": rows[:3]})
    with pytest.raises(CommandError, match="may be the same person as on line 2 of “5B”"):
        run(saved)
    run(saved, "--same", "all")
    assert (len(accounts()), len(memberships())) == (3, 5)
    assert "Nothing changed" in run(saved)


def test_spellings_of_a_group_are_one_group(run):
    names = [
        "Juniors",
        "Juniors.",
        "Ｊｕｎｉｏｒｓ",
        "5B",
        "5-b",
        "Class 5B",
        "1.1",
        "11",
        "A",
        "A-",
    ]
    run("Name;Group\n" + "".join(f"Pupil {n};{name}\n" for n, name in enumerate(names)))
    made = ClubGroup.objects.order_by("id").values_list("name", flat=True)
    assert list(made) == ["Juniors", "5B", "1.1", "11", "A", "A-"]


def test_a_teacher_imports_into_their_own_of_two_groups_with_one_spelling(site):
    ClubGroup.objects.create(name="Juniors", slug="older")
    ClubGroup.objects.create(name="Juniors.", slug="theirs").organisers.add(
        player := enrol("Teacher")
    )
    with signed_in(site, player) as teacher:
        confirm(teacher, upload(teacher, PAGE, "Name,Class\nIvy Moss,Juniors"))
    assert memberships() == [("IvyM", "Juniors.")]


@pytest.fixture
def teacher(site, admin):
    enrol("IvyM", "Ivy Moss", "5B")
    groups.remove_members(group_called("6B"), [enrol("JoP", "Jo Park", "6B").id])
    with signed_in(site, organiser("Teacher", "6B")) as browser:
        yield browser


NEXT_YEAR = "Name\nIvy Moss\nJo Park\nAl Wu"


def test_a_teachers_line_waits_for_a_site_organiser_to_confirm_the_move(admin, teacher):
    for _ in range(2):
        preview = upload(teacher, PAGE, NEXT_YEAR, group="6b")
        assert not any(each in words(preview) for each in ("IvyM", "JoP", "5B"))
        done = confirm(teacher, preview)
    for page in (preview, done, teacher.get("/groups/6b")):
        assert "Ivy Moss, Jo Park may have accounts already. A site organiser" in words(page)
    assert memberships() == [("AlW", "6B"), ("IvyM", "5B")]
    assert teacher.get("/roster/waiting").status_code == 403

    assert "have listed 2 people who may have an account" in words(admin.get("/organise"))
    answered = send(admin, admin.get("/roster/waiting"), all_the_same="")
    confirm(admin, answered, move_out_of="5B")
    assert memberships() == [("AlW", "6B"), ("IvyM", "6B"), ("JoP", "6B")]
    assert "wait" not in words(teacher.get("/groups/6b"))
    assert "nothing to import" in upload(teacher, PAGE, NEXT_YEAR, group="6b").text


def test_a_teacher_can_say_that_a_namesake_is_new_but_cannot_claim_an_account(teacher):
    preview = upload(teacher, PAGE, NEXT_YEAR, group="6b")
    assert "Fix what is marked" in confirm(teacher, preview, answer__2="IvyM").text
    assert list(passwords_on(confirm(teacher, preview, answer__2="+").text)) == ["IvyM2", "AlW"]


def test_waiting_lines_go_when_they_are_declined_or_their_person_is_erased(admin, teacher):
    confirm(teacher, upload(teacher, PAGE, NEXT_YEAR, group="6b"))
    erasure.erase(Player.objects.get(username="admin"), Player.objects.get(username="IvyM").id)
    assert list(map(str, WaitingLine.objects.all())) == ["Jo Park"]
    assert "Nobody was moved" in send(admin, admin.get("/roster/waiting"), decline="").text
    assert (WaitingLine.objects.count(), memberships()) == (0, [("AlW", "6B")])
