"""Someone who is erased stays erased: in old lists, in other people's words and on the disk."""

from pathlib import Path

import pytest
from django.db import connection

from chessdada.club.erasing import erasure, scrubbing
from chessdada.players.models import ErasedName, Player
from games.models import Game
from lobby.models import Line
from ratings import audit
from ratings.corrections import Adjustment, Grounds
from tests.club.organising import confirm, enrol, send, set_club, upload, words
from tests.harness.clients import submit
from tests.ratings.results import command
from tests.site.test_suspending_and_erasing import page, row, tables_holding

ROSTER = "Name,Class,Email\nŁucja Wójcik,5B,lucja@example.org\nOliver Smith,5B,\n"
RESULTS = "date,white,black,result\n2025-03-14,{},Oliver Smith,1-0\n"
on_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="It reads SQLite's files.")


@pytest.fixture
def run(admin, tmp_path):
    """Imports a text by command, on a site where Łucja has played Oliver and then been erased."""

    def import_text(kind, text, *options):
        (file := tmp_path / "list.csv").write_text(text, encoding="utf-8")
        return command(f"import_{kind}", str(file), *options)

    import_text("players", ROSTER)
    import_text("results", RESULTS.format("Łucja Wójcik"))
    submit(admin, page("LucjaW", "erase"), name="LucjaW")
    return import_text


def test_old_lists_do_not_bring_her_back(run):
    assert tables_holding("lucja") | tables_holding("wojcik") | tables_holding("Wójcik") == set()
    for spelling in (ROSTER, 'Name\n"WOJCIK, Lucja"', "Username\nlucjaw"):
        said = run("players", spelling)
        assert "is left out, because an account with that name was erased" in said
        assert "--rejoined 2" in said
    for name in ("Łucja Wójcik", "LucjaW"):
        assert "Line 2: A player’s account was erased" in run("results", RESULTS.format(name))
    assert (Player.objects.count(), Game.objects.count(), row("OliverS").games) == (3, 1, 1)


def test_she_can_rejoin_and_her_old_game_is_still_not_rated_twice(run):
    assert "Players imported: 1." in run("players", ROSTER, "--rejoined", "2")
    assert "Players to import: 0." in run("players", ROSTER)
    for name in ("Łucja Wójcik", "LucjaW"):
        assert "1 game was recorded before" in run("results", RESULTS.format(name))
    assert "Games recorded: 1." in run("results", RESULTS.replace("14", "21").format("LucjaW"))
    assert (row("OliverS").games, row("LucjaW").games, list(audit.faults())) == (2, 1, [])


def test_the_page_leaves_her_out_until_the_organiser_says_that_she_has_rejoined(run, admin):
    preview = upload(admin, "/roster", ROSTER + "Zoe Mills,5B,")
    assert "Left out, because the account was erased" in words(preview)
    confirm(admin, preview)
    assert not Player.objects.filter(full_name="Łucja Wójcik").exists()
    confirm(admin, send(admin, upload(admin, "/roster", ROSTER), rejoined__2="on"))
    assert row("LucjaW").full_name == "Łucja Wójcik"


def test_her_namesake_is_still_known_when_their_class_has_moved_up(run, admin):
    enrol("LucjaW2", "Łucja Wójcik", "5B")
    preview = upload(admin, "/roster", "Name,Class\nŁucja Wójcik,6B\nŁucja Wójcik,6B")
    answered = send(admin, preview, answer__2="LucjaW2", answer__3="+")
    assert "Make an account for Łucja Wójcik anyway ( 6B , Line 3)" in words(answered)
    confirm(admin, answered)
    assert Player.objects.get(full_name="Łucja Wójcik").memberships.count() == 2


def test_the_hash_of_her_name_depends_on_the_sites_key(run, settings):
    settings.SECRET_KEY = "another site's key"
    assert "Players to import: 1." in run("players", ROSTER, "--preview")


def test_erasing_finds_earlier_names_and_mentions_anywhere(site, admin):
    enrol("Mischa")
    Adjustment(enrol("Keres"), 1500).apply(Grounds("Mischa", "Asked by Mischa", "For Botvinnik"))
    site.sign_in("Keres").tab().ask("chat.say", room="main", text="Well done, Mischa")
    set_club(notice="Botvinnik won the cup.")
    submit(admin, page("Mischa", "change"), username="Botvinnik", is_active="on")
    ticked = erasure.plan(row("Botvinnik")).likely_mentions
    submit(admin, page("Botvinnik", "erase"), name="Botvinnik", replace=ticked)
    assert tables_holding("Mischa") | tables_holding("Botvinnik") == set()
    assert Line.objects.get().text.startswith("Well done, Erased-")


def files_holding(text):
    file = Path(connection.settings_dict["NAME"])
    return [
        each for each in file.parent.glob(f"{file.name}*") if text.encode() in each.read_bytes()
    ]


def leave_an_old_copy_of(text):
    """Do as a SQLite that was built without secure deletion did under an earlier release."""
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA secure_delete=OFF")
        cursor.execute("CREATE TABLE gone AS SELECT %s", [text * 30_000])
        cursor.execute("DROP TABLE gone")
        cursor.execute("PRAGMA secure_delete=ON")


@on_sqlite
def test_her_details_leave_the_files_while_the_site_runs(site, admin):
    Player.objects.create_user("Xanthippe", full_name="Xanthippe Quill", email="xq@example.org")
    leave_an_old_copy_of("Xanthippe")
    site.match().play("e4")
    assert files_holding("xq@example.org")
    submit(admin, page("Xanthippe", "erase"), name="Xanthippe")
    for detail in ("Xanthippe", "xanthippe", "Quill", "xq@example.org"):
        assert files_holding(detail) == []


@on_sqlite
def test_a_large_site_is_rebuilt_once_no_live_game_would_be_held_up(site, admin, monkeypatch):
    monkeypatch.setattr(scrubbing, "MAX_BYTES_DURING_PLAY", 0)
    Player.objects.create_user("Xanthippe", email="xq@example.org")
    leave_an_old_copy_of("Xanthippe")
    match = site.match().play("e4 e5")
    submit(admin, page("Xanthippe", "erase"), name="Xanthippe")
    assert (files_holding("xq@example.org"), files_holding("Xanthippe") != []) == ([], True)
    match.white.ask("game.resign", game=match.id)
    site.wait(60)
    assert (files_holding("Xanthippe"), ErasedName.objects.get().is_scrubbed) == ([], True)
