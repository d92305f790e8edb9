import re

import pytest
from django.contrib.auth.hashers import get_hasher
from django.contrib.auth.models import Permission
from django.core.management import CommandError

from chessdada.club.roster import enrolling
from chessdada.club.roster.planning import Planner
from chessdada.club.roster.reading import Member
from chessdada.db import pacing
from chessdada.files.problems import Place
from chessdada.players.groups import authority
from chessdada.players.models import Membership, Player
from chessdada.players.sign_in import first_passwords
from chessdada.refusal import Refusal
from ratings import audit
from ratings.models import Entry
from tests.club.organising import confirm, enrol, passwords_on, send, upload, words
from tests.harness.clients import FOOLS_MATE, PASSWORD, submit
from tests.ratings.results import command

PAGE = "/roster"
ROSTER = (
    "name,email,rating,games,<script>\nAda,ada@example.org,1500,32\nBen7\ntal,t@example.org,2700"
)


@pytest.fixture
def run(db, tmp_path):
    def import_text(text, *options):
        (file := tmp_path / "roster.csv").write_text(text)
        return command("import_players", *map(str, (file, *options)))

    return import_text


def accounts():
    rows = Player.objects.exclude(username="admin").order_by("id")
    return list(rows.values_list("username", "full_name", "rating"))


def memberships():
    return sorted(Membership.objects.values_list("player__username", "group__name"))


def test_an_upload_is_previewed_then_gives_slips_once(site, admin):
    tal = site.member("Tal")
    preview = upload(admin, PAGE, ROSTER)
    assert "“&lt;script&gt;” is not imported" in preview.text
    assert "Line 4 “tal” may be Tal, or someone new." in words(preview)
    assert "works only on this computer" in preview.text
    assert "Format: ASCII" in preview.text
    assert Player.objects.count() == 2

    slips = confirm(admin, preview, audience="public", answer__4="Tal")
    assert "no-store" in slips.headers["Cache-Control"]
    assert "nothing to import" in confirm(admin, preview).text
    profiles = [
        site.call("POST", "/sessions", json={"name": name, "password": password}).json()["player"]
        for name, password in {**passwords_on(slips.text), "Tal": PASSWORD}.items()
    ]
    standings = [(each["name"], each["rating"], each["provisional"]) for each in profiles]
    assert standings == [("Ada", 1500, False), ("Ben7", 1200, True), ("Tal", 2700, True)]
    assert [entry["kind"] for entry in tal.history] == ["opening"]
    assert list(Entry.objects.values_list("kind", "admin")) == [("opening", "admin")] * 2
    assert list(audit.faults()) == []


def test_a_name_that_was_taken_since_the_preview_gives_a_new_preview(site, admin):
    preview = upload(admin, PAGE, "name\nAda\nBen7")
    enrol("Ada")
    again = confirm(admin, preview)
    assert all(each in again.text for each in ("no longer what you", "Ada has an", "1 new account"))
    assert not Player.objects.named("Ben7").exists()
    assert list(passwords_on(confirm(admin, again).text)) == ["Ben7"]


def test_a_bad_line_or_a_spoilt_preview_imports_nobody(admin):
    refused = upload(admin, PAGE, "username\nAda\n<b>=1+1")
    assert "Line 3: “&lt;b&gt;=1+1” cannot be a username" in refused.text
    assert passwords_on(confirm(admin, refused).text) == {}
    assert "preview cannot be used" in submit(admin, PAGE, carried="W10:x").text
    assert "Choose a file first" in submit(admin, PAGE).text
    assert Player.objects.count() == 1


def test_handles_and_columns_can_be_changed_in_the_preview(admin):
    refused = submit(admin, PAGE, pasted="Kind\tStufe\nAda Lind\t5B\nAda Lowe\t5B")
    assert "none is headed “name”" in refused.text
    preview = send(admin, refused, holds=["FULL_NAME", "GROUP"], headed="on")
    assert re.findall(r'name="handle-\d" value="(\w+)"', preview.text) == ["AdaL", "AdaL2"]
    twice = confirm(admin, preview, handle__3="adal")
    assert "“adal” is on line 2 too." in twice.text
    assert accounts() == []
    confirm(admin, twice, handle__3="Lowe")
    assert accounts() == [("AdaL", "Ada Lind", 1200), ("Lowe", "Ada Lowe", 1200)]
    assert memberships() == [("AdaL", "5B"), ("Lowe", "5B")]


def test_the_page_asks_about_a_namesake_and_the_command_refuses(admin, run):
    enrol("AdaL", "Ada Lind", "5B")
    enrol("BenO", "Ben Oro", "5B")
    next_year = 'Name,Class\n"LIND, Ada",6B\nBen Oro,6B'
    with pytest.raises(CommandError, match=r"Line 2: “Ada LIND” in 6B may be AdaL.* --same 2=AdaL"):
        run(next_year)
    preview = confirm(admin, upload(admin, PAGE, next_year))
    assert "Fix what is marked" in preview.text
    answered = send(admin, preview, answer__3="+", all_the_same="")
    assert "Take them out of 5B" in words(answered)
    done = confirm(admin, answered, move_out_of="5B")
    assert "New accounts: 1. Accounts brought up to date: 1." in words(done)
    assert memberships() == [("AdaL", "6B"), ("BenO", "5B"), ("BenO2", "6B")]
    assert "Nothing changed" in run(next_year)


def test_lines_that_are_no_people_can_be_left_out(admin):
    refused = upload(admin, PAGE, "Name,Rating\nAda Lind,900\n,1500\nReserve Board,")
    assert "Line 3: The name is missing from “1500”." in refused.text
    assert 'name="leave_out" value="3"' in refused.text
    preview = send(admin, send(admin, refused, leave_out="3"), leave_out="4")
    assert "You have left out 2 lines: 3, 4" in words(preview)
    assert "The name is missing" in send(admin, preview, put_back="").text
    assert list(passwords_on(confirm(admin, preview).text)) == ["AdaL"]


def test_giving_ratings_needs_the_permission_to_correct_them(admin):
    preview = upload(admin, PAGE, ROSTER)
    (player := Player.objects.get()).is_superuser = False
    player.save()
    assert admin.get(PAGE).status_code == 403
    player.user_permissions.add(Permission.objects.get(codename="add_player"))
    for page in (upload(admin, PAGE, ROSTER), confirm(admin, preview)):
        assert "Line 2: Giving a rating needs the permission" in page.text
    assert list(passwords_on(confirm(admin, upload(admin, PAGE, "Ada")).text)) == ["Ada"]


def test_only_an_organiser_may_send_a_large_file(site, admin):
    padded = "name\nAda\n" + "\n" * 100_000
    assert "1 new account" in upload(admin, PAGE, padded).text
    assert "at most 5 MiB" in upload(admin, PAGE, b"a" * (5 * 2**20 + 1)).text
    assert submit(admin, "/groups", name=padded).status_code == 413
    for cookie in ({}, site.member("Tal").cookie):
        site.http.cookies.clear()
        assert site.http.post(site.url + PAGE, content=padded, headers=cookie).status_code == 413


def test_the_command_previews_imports_and_is_harmless_when_repeated(run):
    preview = run(ROSTER, "--preview")
    assert "The file was read as ASCII." in preview
    assert "Players to import: 3" in preview
    password = re.search(r"^Ada +(\S+)", run(ROSTER), re.M)[1]
    assert "Nothing changed" in run(ROSTER)
    assert Player.objects.named("Ada").get().check_password(password)
    assert (Player.objects.count(), Entry.objects.count()) == (3, 2)


@pytest.mark.parametrize(
    ("text", "made"),
    [
        (
            "No.\t\tName\tFideID\tFED\tRtg\n7\tIM\tMoss, Ivy Jo\t800123\tIRL\t2390\n",
            [("IvyM", "Ivy Jo Moss", 2390)],
        ),
        (
            "sourcedId,givenName,familyName,username\n7,Ivy,Moss,chessfan@example.org\n",
            [("IvyM", "Ivy Moss", 1200)],
        ),
        ("Name\tRtg\nIvy_M\t1390\nJo_P\t0\n", [("Ivy_M", "", 1390), ("Jo_P", "", 1200)]),
        ("Name\tRtgI\tRtgN\nIvy_M\t1390\t1420\n", [("Ivy_M", "", 1390)]),
        ("Ivy Moss\nIvy Moss\n", [("IvyM", "Ivy Moss", 1200), ("IvyM2", "Ivy Moss", 1200)]),
    ],
)
def test_lists_from_other_programs_import_once(run, text, made):
    run(text)
    assert "Nothing changed" in run(text)
    assert accounts() == made


def test_the_command_writes_slips_but_never_over_others(run, tmp_path, settings):
    page, settings.PUBLIC_URL = tmp_path / "slips.html", "https://chess.example.org"
    said = run("Name,Class\nAda <Lind>,5B", "--slips", page)
    with pytest.raises(CommandError, match="Nothing was imported"):
        run("Ben7", "--slips", page)
    password = passwords_on(slips := page.read_text())["AdaL"]
    assert all(each in slips for each in ("Ada &lt;Lind&gt;", "5B", "data:image/svg+xml"))
    assert Player.objects.get().check_password(password)
    assert password not in said
    assert page.stat().st_mode & 0o077 == 0


def plan_of(*members):
    return Planner(members, authority.CONSOLE).plan()


def test_a_name_taken_at_the_last_moment_imports_nobody(db):
    plan = plan_of(Member(Place(1), "Ada", rating=1500), Member(Place(2), "Ben7"))
    Player.objects.create_user("BEN7")
    with pytest.raises(Refusal, match="taken just now"):
        list(enrolling.enrol(plan, enrolling.slips_for(plan), "admin"))
    assert (Player.objects.count(), Entry.objects.count()) == (1, 0)


def test_a_long_import_that_stops_shows_its_slips_and_is_finished_by_a_repeat(admin, monkeypatch):
    monkeypatch.setattr(pacing, "MAX_ALL_OR_NOTHING", 2)
    monkeypatch.setattr(pacing, "ROWS_AT_ONCE", 2)
    create, roster = enrolling._create, "Ann Roe\nBo Roe\nCy Roe\nDi Roe\nEd Roe"

    def create_beside_a_newcomer(*arguments):
        create(*arguments)
        Player.objects.create_user("CyR")

    with monkeypatch.context() as patch:
        patch.setattr(enrolling, "_create", create_beside_a_newcomer)
        stopped = confirm(admin, upload(admin, PAGE, roster))
    assert "This stopped at 2 of 5. One of these usernames was taken" in stopped.text
    assert list(passwords_on(stopped.text)) == ["AnnR", "BoR"]
    finished = confirm(admin, upload(admin, PAGE, roster))
    assert re.findall(r'<progress value="(\d)" max="3"', finished.text) == ["0", "2", "3"]
    assert list(passwords_on(finished.text)) == ["CyR2", "DiR", "EdR"]


def test_a_first_password_is_hard_to_guess_and_is_hashed_in_full(db):
    assert len(set(first_passwords.WORDS)) ** 3 * len(first_passwords.DIGITS) ** 4 > 2**35
    (slip,) = enrolling.slips_for(plan := plan_of(Member(Place(1), "Ada")))
    list(enrolling.enrol(plan, [slip], "admin"))
    assert not get_hasher().must_update(Player.objects.get().password)
    assert Player.objects.get().check_password(slip.password)


def test_a_confirmed_member_takes_the_lines_rating_only_if_they_have_no_history(site, run):
    margaret, tal = site.member("Margaret"), site.member("Tal")
    site.match(tal).play(FOOLS_MATE)
    roster = "Username,Name,Rating,Games\nMargaret,Margaret Hill,1420,30\nTal,Misha Tal,2700,30"
    same = ("--same", "2=Margaret", "--same", "3=Tal")
    preview = run(roster, *same, "--preview")
    assert "It starts with the rating 1420." in preview
    assert "It keeps the rating that it has." in preview
    run(roster, *same)
    assert [(each.profile["rating"], each.profile["games"]) for each in (margaret, tal)] == [
        (1420, 30),
        (1180, 1),
    ]
    assert list(audit.faults()) == []
