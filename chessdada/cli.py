"""The `chessdada` command, which is Django's command line with `serve` as its default."""

import os
import sys
from io import TextIOWrapper

import django
from django.core.management import CommandError, execute_from_command_line

from chessdada import VERSION
from chessdada.live.process import interpreter
from chessdada.ops import command_list
from chessdada.ops.demo import folder
from chessdada.ops.install import installed_site
from chessdada.ops.install.machine import Machine

HELP_FLAGS = ("-h", "--help")


def main(machine: Machine | None = None) -> None:
    """Run the command that was typed.

    Merely loading Django's settings makes a data folder. So every command that is not meant for the
    caller's own site is dealt with before they are loaded, or with a temporary folder.
    """
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):  # Windows would redirect it in a local code page.
            stream.reconfigure(encoding="utf-8", errors=stream.errors)
    interpreter.collect_less_often()
    interpreter.skip_the_last_collection()
    machine = machine or Machine()
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in HELP_FLAGS):
        arguments.insert(0, "serve")
    command, command_line = arguments[0], ["chessdada", *arguments]

    if command == "version" or "--version" in arguments:
        print(f"ChessDada {VERSION}")
    elif command in HELP_FLAGS or arguments == ["help"]:
        with folder.temporary_site():
            django.setup()
            print(command_list.text())
    elif command == "install":
        from chessdada.ops.management.commands import install  # No other command needs it loaded.

        os.environ.pop("DJANGO_SETTINGS_MODULE", None)
        install.Command(machine).run_from_argv(command_line)
    elif command in ("demo", "help") or set(arguments) & set(HELP_FLAGS):
        with folder.temporary_site():
            execute_from_command_line(command_line)
    elif installed_site.is_meant(machine, arguments):
        try:
            sys.exit(installed_site.run(machine, arguments))
        except (CommandError, OSError) as error:
            sys.exit(str(error))
    else:
        os.environ.setdefault("DJANGO_SETTINGS_MODULE", "chessdada.settings")
        execute_from_command_line(command_line)
