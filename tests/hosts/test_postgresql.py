"""Reaching PostgreSQL with the admin's own options, with a mistake, and through PgBouncer."""

from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
from django.db.utils import ConnectionHandler

from chessdada.ops import environment
from tests.harness.clients import SCHOLARS_MATE
from tests.harness.services import PgBouncer

SHOW_SETTINGS = """
import asyncio
from django.db import connection
from chessdada.live.process.database import Database

def show():
    names = ("lock_timeout", "idle_in_transaction_session_timeout", "work_mem")
    with connection.cursor() as cursor:
        print(*(cursor.execute(f"SHOW {name}").fetchone()[0] for name in names))

async def show_the_writers():
    await Database().write(show)

show()
asyncio.run(show_the_writers())
"""


@pytest.fixture(scope="module")
def pgbouncer(postgres):
    with PgBouncer(postgres) as pooler:
        yield pooler


def settings_of_pages_and_writer(site):
    result = site.run("shell", "--no-imports", "-c", SHOW_SETTINGS)
    assert result.returncode == 0, result.stderr
    return result.stdout.splitlines()


def test_the_urls_options_and_our_timeouts_both_apply(served, postgres):
    site = served(DATABASE_URL=f"{postgres.url()}?options=-c%20work_mem%3D7MB")
    assert settings_of_pages_and_writer(site) == ["5s 30s 7MB", "2s 1500ms 7MB"]


def test_a_site_is_played_through_pgbouncer_with_its_timeouts(served, postgres, pgbouncer):
    site = served(DATABASE_URL=pgbouncer.url(postgres.new_database().rpartition("/")[2]))
    assert site.start().match().play(SCHOLARS_MATE).ratings == (1220, 1180)
    assert settings_of_pages_and_writer(site) == ["5s 30s 4MB", "2s 1500ms 4MB"]


def test_a_mistake_in_the_url_gives_its_cause_and_never_the_password(served, postgres, pgbouncer):
    server = f"127.0.0.1:{postgres.port}"
    causes = {
        f"postgresql://postgres:hunter2@{server}/chses": 'database "chses" does not exist',
        f"postgresql://clbu:hunter2@{server}/postgres": 'role "clbu" does not exist',
        f"postgresql://postgres:hunter2@{server}/postgres?sslmdoe=x": 'option "sslmdoe"',
        pgbouncer.url(password="hunter2"): "password authentication failed",
        # The password here is x@127.0.0.1:PORT/hunter2.
        f"postgresql://postgres:x@{server}/hunter2@{server}/postgres": "write a password's / as",
    }
    site = served()
    with ThreadPoolExecutor(len(causes)) as threads:  # Each waits for the pool to give up.
        results = threads.map(lambda url: site.run("audit_ratings", DATABASE_URL=url), causes)
    for cause, result in zip(causes.values(), results, strict=True):
        (line,) = result.stderr.splitlines()
        assert cause in line
        assert "hunter2" not in line


def test_a_full_pool_of_dead_connections_is_replaced_at_the_first_query(
    postgres, tmp_path, monkeypatch, django_db_blocker
):
    monkeypatch.setenv("DATABASE_URL", url := postgres.new_database())
    config = environment.database(tmp_path)
    pages = ConnectionHandler({"default": {}, "pages": config})["pages"]
    size = config["OPTIONS"]["pool"]["max_size"]
    with django_db_blocker.unblock():
        try:
            pages.pool.open()
            for borrowed in [pages.pool.getconn(timeout=30) for _ in range(size)]:
                pages.pool.putconn(borrowed)
            with psycopg.connect(url) as admin:  # To the pool, this is the same as a restart.
                ended = admin.execute(
                    "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE"
                    " datname = current_database() AND backend_type = 'client backend'"
                    " AND pid <> pg_backend_pid()"
                )
                assert ended.fetchall() == [(True,)] * size
            with pages.cursor() as cursor:
                assert cursor.execute("SELECT 1").fetchone() == (1,)
        finally:
            pages.close()
            pages.close_pool()
