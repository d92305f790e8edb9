"""The `chessdada` command, which is Django's command line with `serve` as its default."""

import os
import sys
from contextlib import nullcontext
from io import TextIOWrapper

from django.core.management import execute_from_command_line

from chessdada.live.process import interpreter
from chessdada.ops.demo import folder

DJANGO_FLAGS = ("-h", "--help", "--version")


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):  # Windows would redirect it in a local code page.
            stream.reconfigure(encoding="utf-8", errors=stream.errors)
    interpreter.collect_less_often()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "chessdada.settings")
    program, *arguments = sys.argv
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in DJANGO_FLAGS):
        arguments.insert(0, "serve")
    # Merely loading the settings would touch the real site's folder, so the demo steps in first.
    with folder.temporary_site() if arguments[0] == "demo" else nullcontext():
        execute_from_command_line([program, *arguments])
