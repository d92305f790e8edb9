"""The command line: its help, and which site a command acts on after an install."""

import re
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from django.core.management import CommandError, get_commands

from chessdada import VERSION
from chessdada.ops import command_list
from chessdada.ops.install import installed_site, lent_files
from tests.harness.served import ROOT
from tests.install.server import NAME


@pytest.fixture
def home(tmp_path):
    (tmp_path / "home").mkdir()
    return tmp_path / "home"


@pytest.fixture
def typed(server, home):
    """Runs a line in the operator's home folder, where a stray site would be made."""

    def run(line):
        words = line.split()
        who = words.pop(0) if words[0] == "sudo" else "user"
        return subprocess.run(
            [sys.executable, "-m", "tests.install.server", server.root, who, *words[1:]],
            env={"HOME": str(home), "PYTHONPATH": str(ROOT)},
            cwd=home,
            capture_output=True,
            text=True,
        )

    return run


def test_the_version_the_help_and_a_dry_run_make_no_data_folder(server, typed, home):
    assert typed("chessdada --version").stdout == f"ChessDada {VERSION}\n"
    listed = typed("chessdada --help").stdout
    assert re.findall(r"(?m)^  (\w+)  ", listed)[:3] == ["serve", "demo", "install"]
    assert listed.index("audit_ratings") < listed.index("Django's commands") < listed.index("shell")
    assert "usage: chessdada backup" in typed("chessdada backup --help").stdout
    before = server.files()
    assert "is not installed" in typed(f"sudo chessdada install {NAME} --dry-run").stderr
    assert (server.files(), list(home.iterdir())) == (before, [])


def test_the_help_lists_every_command_and_gives_each_of_ours_a_place():
    listed = command_list.text()
    assert set(get_commands()) <= set(re.findall(r"\w+", listed))
    assert set(re.findall(r"(?m)^  (\w+)  ", listed)) <= set(command_list.ORDER)


@pytest.mark.long
def test_commands_act_on_the_installed_site_with_files_from_the_operators_folder(
    server, typed, home
):
    server.runs_programs = True
    server.install(NAME)
    (home / "roster.csv").write_text("Name\nAda Lind\n")
    imported = typed("sudo chessdada import_players roster.csv --slips=print/slips.html")
    assert imported.returncode == 0, imported.stderr
    assert "Ada Lind" in (home / "print/slips.html").read_text()

    assert (
        f"The file is at {home}/club.sqlite3" in typed("sudo chessdada backup club.sqlite3").stdout
    )
    with closing(sqlite3.connect(home / "club.sqlite3")) as backup:
        assert backup.execute("SELECT count(*) FROM players_player").fetchone() == (1,)
    assert (home / "club.sqlite3").stat().st_mode & 0o777 == 0o600
    again = typed("sudo chessdada backup club.sqlite3")
    assert (again.returncode, "replaces nothing" in again.stderr) == (1, True)

    assert "with `sudo` in front" in typed("chessdada createsuperuser").stderr
    assert sorted(each.name for each in home.iterdir()) == ["club.sqlite3", "print", "roster.csv"]
    assert list((server.root / "var/tmp").iterdir()) == []


def test_whoever_names_another_site_gets_that_one(server, monkeypatch):
    for name in installed_site.CHOOSING_VARIABLES:
        monkeypatch.delenv(name, raising=False)
    assert not installed_site.is_meant(server, ["audit_ratings"])
    server.install(NAME)
    assert installed_site.is_meant(server, ["audit_ratings"])
    assert not installed_site.is_meant(server, ["check", "--settings=mine"])
    monkeypatch.setenv("CHESSDADA_DATA_DIR", "mine")
    assert not installed_site.is_meant(server, ["audit_ratings"])


def test_a_command_runs_as_the_sites_user(server):
    server.install(NAME)
    assert installed_site.run(server, ["audit_ratings"]) == 0
    assert re.fullmatch("setpriv --reuid chessdada .* audit_ratings", server.commands[-1])


def test_a_file_that_cannot_be_delivered_is_kept_and_named(server, home):
    (home / "taken").touch()
    with (
        pytest.raises(CommandError, match="cannot be written") as failed,
        lent_files.lending(server, [home / "taken/slips.html"]) as loan,
    ):
        (loan.folder / "slips.html").write_text("passwords")
    assert str(loan.folder / "slips.html") in str(failed.value)
    assert (loan.folder / "slips.html").read_text() == "passwords"


def test_root_does_not_deliver_what_a_link_leads_to(server, home):
    (home / "private").write_text("root's")
    with pytest.raises(CommandError), lent_files.lending(server, [home / "out"]) as loan:
        (loan.folder / "out").symlink_to(home / "private")
    assert not (home / "out").exists()
