"""Keeps the log readable while the database is away."""

import logging

from django.db import InterfaceError, OperationalError


def should_log(record: logging.LogRecord) -> bool:
    """Filter the log: drop a plain 503, and shorten a request's database error to one line.

    The heartbeat reports an outage once, so the requests that meet it need no traceback.
    """
    if record.name != "django.request":
        return True
    if record.exc_info and isinstance(
        error := record.exc_info[1], OperationalError | InterfaceError
    ):
        record.msg, record.args = f"{record.getMessage()} ({' '.join(str(error).split())})", ()
        record.exc_info = None
    return bool(record.exc_info) or getattr(record, "status_code", None) != 503
