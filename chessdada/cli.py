"""The `chessdada` command, which is Django's command line with `serve` as its default."""

import os
import sys

from django.core.management import execute_from_command_line

DJANGO_FLAGS = ("-h", "--help", "--version")


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "chessdada.settings")
    program, *arguments = sys.argv
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in DJANGO_FLAGS):
        arguments.insert(0, "serve")
    execute_from_command_line([program, *arguments])
