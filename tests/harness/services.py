"""Real PostgreSQL, PgBouncer and Redis servers on loopback, which a test may stop and start."""

import itertools
import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path
from urllib.parse import quote

import psycopg
import pytest
import redis

from tests.harness.clients import PASSWORD, PATIENCE, eventually
from tests.harness.served import free_port


def do_without(why):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(why)


class Service:
    stop_signal = signal.SIGKILL
    run_as = None

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="chessdada-service-"))
        self.port = free_port()
        self.process = None
        self.command = self.prepare()
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        self.process = subprocess.Popen(self.command, cwd=self.folder, user=self.run_as, **quiet)
        eventually(self.answers)

    def stop(self):
        self.process.send_signal(self.stop_signal)
        self.process.wait(PATIENCE)


class Postgres(Service):
    stop_signal = signal.SIGQUIT  # As in a crash: it must recover when it starts.
    run_as = "nobody" if os.geteuid() == 0 else None  # It refuses to run as root.
    _names = itertools.count(1)

    def prepare(self):
        debians = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
        initdb = debians[-1] if debians else shutil.which("initdb")
        if initdb is None:
            do_without("PostgreSQL's server is not installed.")
        if self.run_as:
            shutil.chown(self.folder, self.run_as)
        options = ["-D", "data", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "-N"]
        subprocess.run(
            [initdb, *options], cwd=self.folder, user=self.run_as, check=True, capture_output=True
        )
        # Tests kill processes but never the machine, so nothing needs to reach the disk.
        options = ["-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", "", "-F"]
        return [Path(initdb).resolve().with_name("postgres"), *options]

    def url(self, database="postgres"):
        return f"postgresql://postgres@127.0.0.1:{self.port}/{database}"

    def answers(self):
        try:
            psycopg.connect(self.url()).close()
        except psycopg.OperationalError:
            return False
        return True

    def new_database(self, copy_of="/template1"):
        """Return the URL of an empty database, or of a copy of the one at another URL."""
        name = f"site{next(self._names)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {copy_of.rpartition('/')[2]}")
        return self.url(name)


class PgBouncer(Service):
    """A pooler in session mode, in front of `postgres`, that asks for the password `PASSWORD`."""

    run_as = Postgres.run_as

    def __init__(self, postgres):
        self.postgres = postgres

    def prepare(self):
        program = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
        if program is None:
            do_without("PgBouncer is not installed.")
        if self.run_as:
            shutil.chown(self.folder, self.run_as)
        (self.folder / "users").write_text(f'"postgres" "{PASSWORD}"\n')
        (self.folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={self.postgres.port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\n"
            "unix_socket_dir =\npool_mode = session\nauth_type = md5\nauth_file = users\n"
        )
        return [program, "pgbouncer.ini"]

    def url(self, database="postgres", password=PASSWORD):
        return f"postgresql://postgres:{quote(password)}@127.0.0.1:{self.port}/{database}"

    answers = Postgres.answers


class Redis(Service):
    def prepare(self):
        if not shutil.which("redis-server"):
            do_without("Redis is not installed.")
        self.url = f"redis://127.0.0.1:{self.port}"
        return ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    def answers(self):
        try:
            with redis.Redis.from_url(self.url) as client:
                return client.ping()
        except redis.ConnectionError:
            return False

    def subscribers(self):
        with redis.Redis.from_url(self.url) as client:
            return {each["id"] for each in client.client_list() if each["sub"] != "0"}
