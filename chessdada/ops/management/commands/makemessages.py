"""Django's `makemessages`, with this project's options and both of its catalogues."""

from contextlib import chdir
from typing import Any

from django.conf import settings
from django.core.management.commands import makemessages

from chessdada.ops import catalogues

EXTENSIONS = {"django": ["html", "txt", "md", "py"], "djangojs": ["js"]}
NOT_SOURCE = ["build", "dist", "docs", "migrations", "node_modules", "tests", "vendor"]


class Command(makemessages.Command):
    help = "Bring the catalogues of translations up to date with the source. It is for developers."
    # A guess from a similar message is more often wrong than right.
    msgmerge_options = [*makemessages.Command.msgmerge_options, "--no-fuzzy-matching"]
    xgettext_options = [*makemessages.Command.xgettext_options, "--keyword=ngettext_noop:1,2"]

    def handle(self, *args: Any, **options: Any) -> None:
        translated = [code for code, _ in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
        ours = {
            "locale": options["locale"] or translated,
            "ignore_patterns": [*NOT_SOURCE, "*.config.js", "requirements*.txt", "*[A-Z].md"],
            "add_location": "file",
            "no_obsolete": True,
            "no_wrap": True,
        }
        with chdir(catalogues.LOCALE.parents[1]):
            for domain, extensions in EXTENSIONS.items():
                super().handle(**options | ours | {"domain": domain, "extensions": extensions})
