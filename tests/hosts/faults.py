"""Runs the real command with a fault injected, which is one of the functions below."""

import errno
import itertools
import os
import shutil
import signal
import sqlite3
import sys
from pathlib import Path

PROGRAM = [sys.executable, __file__]
RECORDING = 'INSERT INTO "django_migrations"'


def run_with(site, fault, detail, *arguments, **environment):
    """Run a command on a served site's folder and database. `CHECKOUT` can name another release."""
    usual, site.program = site.program, PROGRAM
    try:
        return site.run(*arguments, FAULT=fault, FAULT_DETAIL=str(detail), **environment)
    finally:
        site.program = usual


def die():
    os.kill(os.getpid(), signal.SIGKILL)


def fail_writes(code, fails):
    """Tests may run as root, whom a folder's permissions do not stop."""

    def audit(event, arguments):
        writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
        makes = event == "os.mkdir" and not Path(arguments[0]).exists()
        if (writes or makes) and fails(str(arguments[0])):
            raise OSError(code, os.strerror(code), arguments[0])

    sys.addaudithook(audit)


def read_only(folder):
    fail_writes(errno.EROFS, lambda path: path.startswith(folder))


def full_at(name):
    fail_writes(errno.ENOSPC, lambda path: path.endswith(name))


def fail_to_flush(name):
    """Let a file be made, and find the disk full only when it is written out."""
    usual = os.fsync

    def fsync(descriptor):
        if Path(f"/proc/self/fd/{descriptor}").readlink().name == name:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        usual(descriptor)

    os.fsync = fsync


def kill_at(event_and_name):
    """Die just before Python does something, such as `os.rename`, to a file with this ending."""
    wanted, name = event_and_name.split()

    def audit(event, arguments):
        if event == wanted and str(arguments[0]).endswith(name):
            die()

    sys.addaudithook(audit)


def database_cannot_grow(_):
    """Have SQLite answer as it does on a full disk, once it needs one more page."""

    def watch(execute, sql, params, many, context):
        context["connection"].connection.execute("PRAGMA max_page_count=1")  # It never shrinks.
        return execute(sql, params, many, context)

    _watch_statements(watch)


def free_space_of(size):
    usual = shutil.disk_usage
    shutil.disk_usage = lambda folder: usual(folder)._replace(free=int(size))


def with_sqlite(version):
    sqlite3.sqlite_version_info = tuple(map(int, version.split(".")))


def after_statement(start, action):
    def watch(execute, sql, params, many, context):
        result = execute(sql, params, many, context)
        if sql.startswith(start):
            action(context["connection"])
        return result

    _watch_statements(watch)


def kill_before_recording_migration(number):
    """Die once a migration has done its work, but before Django notes that it has."""
    counter = itertools.count(1)

    def watch(execute, sql, params, many, context):
        if sql.startswith(RECORDING) and next(counter) == int(number):
            die()
        return execute(sql, params, many, context)

    _watch_statements(watch)


def _watch_statements(watch):
    from django.db.backends.signals import connection_created

    def on_connected(connection, **_):
        if connection.alias != "backup" and watch not in connection.execute_wrappers:
            connection.execute_wrappers.append(watch)

    connection_created.connect(on_connected, weak=False)


def kill_before_the_commit_of(statement):
    after_statement(statement, lambda connection: setattr(connection, "commit", die))


def kill_after_the_commit_of(statement):
    after_statement(statement, lambda connection: connection.on_commit(die))


if "FAULT" in os.environ:  # Workers import this file too.
    sys.path[0] = os.environ.get("CHECKOUT") or str(Path(__file__).parents[2])
    globals()[os.environ["FAULT"]](os.environ["FAULT_DETAIL"])

if __name__ == "__main__":
    from chessdada.cli import main

    main()
