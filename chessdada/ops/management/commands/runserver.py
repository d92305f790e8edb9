"""The `runserver` command, which serves as `serve` does and restarts when a file changes."""

import os
from typing import Any

from django.core.management.base import CommandError
from django.core.management.commands import runserver
from django.db import DatabaseError
from django.utils import autoreload

from chessdada.ops import assets, server, vendor


class Command(runserver.Command):
    help = "Serves like `serve`, and restarts when the code changes."

    addr: str
    port: str

    def inner_run(self, *args: Any, **options: Any) -> None:
        autoreload.raise_last_exception()
        try:
            host = "0.0.0.0" if self.addr == "0" else self.addr
            server.serve(host, int(self.port))
        except (CommandError, DatabaseError) as error:
            self.stderr.write(str(error))
            os._exit(1)  # This is not the main thread, so an exception would leave it running.

    def run(self, **options: Any) -> None:
        vendor.ensure()  # Before the files are listed for watching.
        autoreload.autoreload_started.connect(_watch_static_files)
        super().run(**options)


def _watch_static_files(sender: autoreload.BaseReloader, **_: object) -> None:
    sender.extra_files.update(assets.sources().values())
