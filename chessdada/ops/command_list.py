"""Writes what `chessdada --help` prints: our commands first, and then Django's."""

import textwrap

from django.core.management import get_commands, load_command_class

OUR_PACKAGES = ("chessdada", "games", "lobby", "ratings")
# The order in which people need them. A command that is not named here comes after these.
ORDER = (
    *("serve", "demo", "install", "admin_link", "doctor", "backup", "restore"),
    *("import_players", "import_results", "import_puzzles", "createsuperuser"),
    *("adjust_rating", "undo_adjustment", "void_game", "refund_opponents"),
    *("review_games", "audit_ratings", "migrate", "runserver", "makemessages"),
)
WIDTH = 80


def text() -> str:
    commands = get_commands()
    ours = {name for name, app in commands.items() if app.partition(".")[0] in OUR_PACKAGES}
    lines = ["Usage: chessdada [COMMAND] [OPTIONS]", "", "Commands:"]
    for name in [*(each for each in ORDER if each in ours), *sorted(ours - set(ORDER))]:
        label = f"  {name:18}"
        about = load_command_class(commands[name], name).help
        lines += textwrap.wrap(
            about, WIDTH, initial_indent=label, subsequent_indent=" " * len(label)
        )
    others = ", ".join(sorted(commands.keys() - ours))
    return "\n".join(
        [
            *lines,
            "",
            "With no command, it runs `serve`. `chessdada COMMAND --help` lists a command's",
            "options, and `chessdada --version` prints the version.",
            "",
            "Django's commands, for developers:",
            *textwrap.wrap(others, WIDTH, initial_indent="  ", subsequent_indent="  "),
        ]
    )
