"""The `doctor` command."""

import textwrap
from typing import Any

from django.core.management import CommandError

from chessdada.db.commands import SiteCommand
from chessdada.ops.health import findings, way_in
from chessdada.ops.health.findings import State


class Command(SiteCommand):
    help = "Says whether backups, ratings, email, disk space, HTTPS and the proxy are in order."

    def handle(self, **_: Any) -> None:
        found = [*findings.of_the_site(), *way_in.of_the_public_address()]
        for each in found:
            self.stdout.write(f"{each.subject}: {each.state.label.lower()}")
            words = f"{each.fact} {each.advice}".replace("\N{NO-BREAK SPACE}", " ")
            self.stdout.write(
                textwrap.indent(textwrap.fill(words, 96, break_long_words=False), "  ")
            )
        if bad := [str(each.subject) for each in found if each.state is State.BAD]:
            raise CommandError(f"Something needs attention: {', '.join(bad)}.")
