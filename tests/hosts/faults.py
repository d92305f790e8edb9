"""Runs the real command with a fault injected, which is one of the functions below."""

import errno
import os
import signal
import sys
from pathlib import Path

PROGRAM = [sys.executable, __file__]


def run_with(site, fault, detail, *arguments):
    """Run a command on a served site's folder and database."""
    usual, site.program = site.program, PROGRAM
    try:
        return site.run(*arguments, FAULT=fault, FAULT_DETAIL=str(detail))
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


def after_statement(start, action):
    from django.db.backends.signals import connection_created

    def watch(execute, sql, params, many, context):
        result = execute(sql, params, many, context)
        if sql.startswith(start):
            action(context["connection"])
        return result

    def on_connected(connection, **_):
        if connection.alias != "backup":
            connection.execute_wrappers.append(watch)

    connection_created.connect(on_connected, weak=False)


def kill_before_the_commit_of(statement):
    after_statement(statement, lambda connection: setattr(connection, "commit", die))


def kill_after_the_commit_of(statement):
    after_statement(statement, lambda connection: connection.on_commit(die))


if "FAULT" in os.environ:  # Workers import this file too.
    sys.path[0] = str(Path(__file__).parents[2])
    globals()[os.environ["FAULT"]](os.environ["FAULT_DETAIL"])

if __name__ == "__main__":
    from chessdada.cli import main

    main()
