"""Real PostgreSQL and Redis servers on loopback, which a test may stop and start."""

import itertools
import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import psycopg
import pytest
import redis

from tests.harness.clients import PATIENCE, eventually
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

    def new_database(self):
        name = f"site{next(self._names)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)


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
