import io
import re

import pytest
from django.contrib.auth.hashers import get_hasher
from django.contrib.auth.models import Permission
from django.core.management import CommandError, call_command

from chessdada.club.roster import enrolling
from chessdada.club.roster.reading import Member
from chessdada.players import first_passwords
from chessdada.players.models import Player
from chessdada.refusal import Refusal
from ratings import audit
from ratings.models import Entry
from tests.harness.clients import PASSWORD, as_shown, submit

PAGE = "/admin/roster/"
ROSTER = (
    "name,email,rating,games,<script>\nAda,ada@example.org,1500,32\nBen7\ntal,t@example.org,2700"
)


def upload(browser, text):
    browser.get(PAGE)
    token = {"csrfmiddlewaretoken": browser.cookies["csrftoken"]}
    return browser.post(PAGE, data=token, files={"file": ("roster.csv", text.encode())}).text


def confirm(browser, preview):
    members = re.search('"members" value="(.+?)"', preview)[1]
    return submit(browser, PAGE, members=members, **as_shown(preview))


def passwords_on(page):
    texts = re.findall("<samp>(.+?)</samp>", page)
    return dict(zip(texts[::2], texts[1::2], strict=True))


def run(*arguments):
    call_command("import_players", *map(str, arguments), stdout=(out := io.StringIO()))
    return out.getvalue()


def test_an_upload_is_previewed_then_gives_slips_once(site, admin):
    tal = site.member("Tal")
    preview = upload(admin, ROSTER)
    assert "“&lt;script&gt;” is not imported" in preview
    assert "Line 4: Tal has an account already" in preview
    assert "works only on this computer" in preview
    assert Player.objects.count() == 2

    slips = confirm(admin, preview)
    assert "no-store" in slips.headers["Cache-Control"]
    assert passwords_on(confirm(admin, preview).text) == {}
    passwords = passwords_on(slips.text)
    profiles = [
        site.call("POST", "/sessions", json={"name": name, "password": password}).json()["player"]
        for name, password in {**passwords, "Tal": PASSWORD}.items()
    ]
    standings = [(each["name"], each["rating"], each["provisional"]) for each in profiles]
    assert standings == [("Ada", 1500, False), ("Ben7", 1200, True), ("Tal", 1200, True)]
    assert tal.history == []
    assert list(Entry.objects.values_list("kind", "admin")) == [("opening", "admin")]
    assert list(audit.faults()) == []


def test_a_name_that_was_taken_since_the_preview_gives_a_new_preview(site, admin):
    preview = upload(admin, "name\nAda\nBen7")
    site.member("Ada")
    again = confirm(admin, preview).text
    assert all(each in again for each in ("no longer what you", "Ada has an", "Import 1 player"))
    assert not Player.objects.named("Ben7").exists()
    assert list(passwords_on(confirm(admin, again).text)) == ["Ben7"]


def test_a_bad_line_or_a_spoilt_preview_imports_nobody(site, admin):
    assert "Line 3: “&lt;b&gt;=1+1” cannot be a name" in upload(admin, "name\nAda\n<b>=1+1")
    assert "Upload the file again" in submit(admin, PAGE, members="W10:x").text
    assert "Choose a file first" in submit(admin, PAGE).text
    assert Player.objects.count() == 1


def test_giving_ratings_needs_the_permission_to_correct_them(site, admin):
    preview = upload(admin, ROSTER)
    Player.objects.update(is_superuser=False)
    assert admin.get(PAGE).status_code == 403
    assert "A superuser gives roles" in admin.get(PAGE).text
    Player.objects.get().user_permissions.add(Permission.objects.get(codename="add_player"))
    for page in (upload(admin, ROSTER), confirm(admin, preview).text):
        assert "Line 2: Giving a rating needs the permission" in page
    assert list(passwords_on(confirm(admin, upload(admin, "Ada")).text)) == ["Ada"]


def test_the_preview_names_the_encoding(admin):
    assert "The file was read as UTF-8." in upload(admin, "Année 7\nname,rating\nAda,1500")


def test_the_command_previews_imports_and_is_harmless_when_repeated(db, tmp_path):
    (file := tmp_path / "roster.csv").write_text(ROSTER)
    preview = run(file, "--preview")
    assert "The file was read as ASCII." in preview
    assert "Players to import: 3" in preview
    password = re.search(r"^Ada +(\S+)", run(file), re.M)[1]
    assert "Nothing changed" in run(file)
    assert Player.objects.named("Ada").get().check_password(password)
    assert (Player.objects.count(), Entry.objects.count()) == (3, 2)


def test_the_command_writes_slips_but_never_over_others(db, tmp_path):
    file, page = tmp_path / "roster.csv", tmp_path / "slips.html"
    file.write_text("Ada")
    said = run(file, "--slips", page)
    file.write_text("Ben7")
    with pytest.raises(CommandError, match="Nothing was imported"):
        run(file, "--slips", page)
    password = passwords_on(page.read_text())["Ada"]
    assert Player.objects.get().check_password(password)
    assert password not in said
    assert page.stat().st_mode & 0o077 == 0


def test_a_name_taken_at_the_last_moment_imports_nobody(db):
    plan = enrolling.plan([Member(1, "Ada", rating=1500), Member(2, "Ben7")])
    Player.objects.create_user("BEN7")
    with pytest.raises(Refusal, match="taken just now"):
        enrolling.enrol(plan.newcomers, "admin")
    assert (Player.objects.count(), Entry.objects.count()) == (1, 0)


def test_a_first_password_is_hard_to_guess_and_is_hashed_in_full(db):
    assert len(set(first_passwords.WORDS)) ** 3 * len(first_passwords.DIGITS) ** 4 > 2**35
    (slip,) = enrolling.enrol([Member(1, "Ada")], "admin")
    assert not get_hasher().must_update(Player.objects.get().password)
    assert Player.objects.get().check_password(slip.password)
