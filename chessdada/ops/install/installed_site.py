"""Runs a command that was typed on a server as the installed site's user, with its settings."""

import os
from pathlib import Path

import django
from django.core.management import CommandError, get_commands, load_command_class

from chessdada.ops.demo import folder
from chessdada.ops.install import environment_file, lent_files, service
from chessdada.ops.install.machine import Machine, is_ours, text_of

# Whoever sets one of these has chosen a site. The service itself has the first.
CHOOSING_VARIABLES = ("CHESSDADA_DATA_DIR", "DATABASE_URL", "DJANGO_SETTINGS_MODULE")


def is_meant(machine: Machine, arguments: list[str]) -> bool:
    """Return whether this machine has an installed site, and the caller has named no other."""
    names_settings = any(each.startswith("--settings") for each in arguments)
    has_chosen = names_settings or any(map(os.environ.get, CHOOSING_VARIABLES))
    return not has_chosen and is_ours(machine.unit)


def run(machine: Machine, arguments: list[str]) -> int:
    """Run a command on the installed site, and return its exit status."""
    if not machine.is_root():
        raise CommandError(
            "This server has an installed site. To act on it, run the command again with `sudo` in "
            "front. For a separate site of your own, set CHESSDADA_DATA_DIR."
        )
    variables = environment_file.variables(text_of(machine.environment_file))
    if not variables.get("CHESSDADA_DATA_DIR"):
        raise CommandError(
            f"{machine.environment_file} does not say where the site's data is. "
            "Run `sudo chessdada install` to repair it."
        )
    python = service.python(machine)
    if not (files := _files_in(arguments)):
        return machine.run(service.site_command(python, *arguments), variables)
    with lent_files.lending(machine, files) as loan:
        command = service.site_command(python, *map(loan.renamed, arguments))
        return machine.run(command, variables, loan.folder)


def _files_in(arguments: list[str]) -> list[Path]:
    """Return the arguments that the command's own parser takes for files."""
    name, *rest = arguments
    before = dict(os.environ)
    try:
        with folder.temporary_site():
            django.setup()
            if name not in get_commands():
                return []
            parser = load_command_class(get_commands()[name], name).create_parser("chessdada", name)
            values = vars(parser.parse_args(rest)).values()
    except CommandError:  # The command itself will say what is wrong with its arguments.
        return []
    finally:
        os.environ.clear()
        os.environ.update(before)
    return [value for value in values if isinstance(value, Path) and not value.is_dir()]
