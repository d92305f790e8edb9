"""No account is made without its password reaching the organiser, and an unused slip expires."""

import signal
import subprocess
from datetime import timedelta
from pathlib import Path

import pytest
from django.utils import timezone

from chessdada.players.models import Player
from tests.club.organising import confirm, passwords_on, send, upload, words
from tests.harness.clients import submit
from tests.hosts.faults import run_with

ROSTER = "Name,Class\nŁucja Wójcik,5B\nOliver Smith,5B\n"
IMPORT = ("import_players", "class.csv", "--slips", "slips.html")
PLAYERS = 'INSERT INTO "players_player"'


@pytest.fixture
def school(migrated, tmp_path):
    (tmp_path / "class.csv").write_text(ROSTER, encoding="utf-8")
    return migrated()


def sign_in(site, name, password):
    return site.call("POST", "/sessions", json={"name": name, "password": password})


def test_nothing_is_imported_unless_the_passwords_can_be_written(school, tmp_path):
    full = run_with(school, "fail_to_flush", "slips.html", *IMPORT)
    assert "Nothing was imported. slips.html: No space left on device." in full.stderr
    assert not (tmp_path / "slips.html").exists()
    with Path("/dev/full").open("w") as no_room:
        command = [*school.program, *IMPORT[:2]]
        options = {"env": school.environment, "cwd": tmp_path, "text": True}
        printed = subprocess.run(command, stdout=no_room, stderr=subprocess.PIPE, **options)
    assert "Nothing was imported. The output cannot be written" in printed.stderr

    # Windows gives redirected output a local code page, which has no Ł.
    done = school.run(*IMPORT[:2], PYTHONIOENCODING="cp1252")
    assert ("Łucja Wójcik" in done.stdout, "Players imported: 2." in done.stdout) == (True, True)


@pytest.mark.long
def test_an_import_that_is_killed_at_any_step_is_finished_by_the_same_command(school, tmp_path):
    (page := tmp_path / "slips.html").touch()  # Release 0.2 left such a file.
    assert run_with(school, "kill_before_the_commit_of", PLAYERS, *IMPORT).returncode < 0
    page.write_bytes(page.read_bytes()[:-200])
    assert run_with(school, "kill_before_the_commit_of", PLAYERS, *IMPORT).returncode < 0
    printed = passwords_on(page.read_text(encoding="utf-8"))
    killed = run_with(school, "kill_after_the_commit_of", PLAYERS, *IMPORT)
    assert killed.returncode == -signal.SIGKILL
    assert passwords_on(page.read_text(encoding="utf-8")) == printed
    school.start()
    assert [sign_in(school, *slip).status_code for slip in printed.items()] == [200, 200]


def test_a_slip_that_is_never_used_expires_after_90_days(site, admin, monkeypatch):
    made = confirm(admin, upload(admin, "/roster", ROSTER + "Zoe Mills,5B"))
    slips, today = passwords_on(made.text), timezone.localdate()
    assert f"Sign in by {today + timedelta(90):%-d %B %Y}" in made.text
    Player.objects.named("ZoeM").update(is_staff=True)

    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now + timedelta(90))
    assert sign_in(site, "LucjaW", slips["LucjaW"]).is_success
    assert "expired" not in words(admin.get("/organise"))
    monkeypatch.setattr(timezone, "now", lambda: now + timedelta(91))
    assert sign_in(site, "LucjaW", slips["LucjaW"]).is_success
    assert "has expired" in sign_in(site, "OliverS", slips["OliverS"]).json()["message"]
    assert "expired" not in sign_in(site, "OliverS", "a guess").json()["message"]
    with site.browser() as browser:
        by_the_admin = submit(browser, "/admin/login/", username="ZoeM", password=slips["ZoeM"])
    assert by_the_admin.status_code == 200

    assert "2 password slips were never used" in words(admin.get("/organise"))
    assert "(OliverS) slip expired" in words(admin.get("/groups/5b"))
    renewed = passwords_on(send(admin, admin.get("/slips?expired")).text)
    assert list(renewed) == ["OliverS", "ZoeM"]
    assert sign_in(site, "OliverS", renewed["OliverS"]).is_success


def test_the_import_page_leads_to_new_slips_for_those_who_have_not_signed_in(site, admin):
    assert "/slips?unused" not in admin.get("/roster").text
    passwords = passwords_on(confirm(admin, upload(admin, "/roster", ROSTER)).text)
    sign_in(site, "OliverS", passwords["OliverS"]).raise_for_status()
    assert "1 person has an account but has not signed in" in admin.get("/roster").text
    offered = admin.get("/slips?unused").text
    assert ("LucjaW" in offered, "OliverS" in offered) == (True, False)
