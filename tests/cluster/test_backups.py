import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.harness.clients import FOOLS_MATE, PASSWORD, SCHOLARS_MATE


def succeed(site, *arguments):
    result = site.run(*arguments)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def records_of(site, person):
    return [site.get(f"/players/{person.name}{path}") for path in ("", "/history", "/games")]


def back_up_during_play(site, file):
    with ThreadPoolExecutor(1) as thread:
        backing_up = thread.submit(succeed, site, "backup", str(file))
        one, other = site.guest(), site.guest()
        for _ in range(200):
            if not backing_up.done():
                match = site.match(one, other).play(FOOLS_MATE)
                match.white.close()
                match.black.close()
        backing_up.result()


@pytest.mark.long
def test_a_site_moves_from_sqlite_to_postgresql_and_back_by_backups_taken_during_play(
    served, migrated, postgres, tmp_path
):
    site = migrated().start()
    member, guest = site.member("Tal"), site.guest()
    site.match(member, guest).play(SCHOLARS_MATE)
    succeed(site, "adjust_rating", "Tal", "1500", "--reason", "Grade", "--note", "Zoë’s ♞")
    live = site.match(initial=3600).play("e4 e5 Nf3")
    records = [records_of(site, person) for person in (member, guest)]

    for step, database in enumerate([postgres.new_database(), ""]):
        file = tmp_path / f"{step}.sqlite3"
        back_up_during_play(site, file)
        site.kill()
        assert file.stat().st_mode & 0o077 == 0
        with closing(sqlite3.connect(file)) as backup:
            tables = ("players_player", "games_game", "ratings_entry")
            counts = [
                backup.execute(f"SELECT count(*) FROM {each}").fetchone()[0] for each in tables
            ]

        site = served(DATABASE_URL=database, CHESSDADA_DATA_DIR=str(tmp_path / f"site{step}"))
        succeed(site, "restore", str(file))
        assert "players: {}, games: {}, entries: {}".format(*counts) in succeed(
            site, "audit_ratings"
        )
        site.start()
        assert [records_of(site, person) for person in (member, guest)] == records
        assert site.call("GET", "/me", headers=guest.cookie).json()["name"] == guest.name
        assert site.call("POST", "/sessions", json={"name": "Tal", "password": PASSWORD}).is_success
        game = live.come_back("black", site)
        assert (len(game["moves"]), game["clock"]["paused"]) == (3, True)
        assert site.match().play(SCHOLARS_MATE).ratings == (1220, 1180)


@pytest.mark.long
def test_backup_and_restore_overwrite_nothing_and_name_a_bad_file(served, migrated, tmp_path):
    site, good, bad = migrated(), tmp_path / "good", tmp_path / "bad"
    succeed(site, "createsuperuser", "--noinput", "--username", "admin")
    succeed(site, "backup", str(good))
    assert "exists" in site.run("backup", str(good)).stderr
    succeed(site, "adjust_rating", "admin", "1500", "--reason", "Grade")
    assert "This site has players" in site.run("restore", str(good)).stderr

    empty = served(CHESSDADA_DATA_DIR=str(tmp_path / "empty"), DATABASE_URL="")
    bad.write_bytes(good.read_bytes()[:50_000])
    assert (
        "cannot be restored: database disk image is malformed"
        in empty.run("restore", str(bad)).stderr
    )
    bad.write_bytes(good.read_bytes())
    with closing(sqlite3.connect(bad)) as backup, backup:
        backup.execute("UPDATE django_migrations SET name = '0099_future' WHERE app = 'games'")
    assert "a newer version" in empty.run("restore", str(bad)).stderr
    assert "players: 1" in succeed(empty, "restore", str(good))
