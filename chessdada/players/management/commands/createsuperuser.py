"""Django's `createsuperuser`, made to work before the first `serve` and without an email."""

import os
from typing import Any

from django.contrib.auth.management.commands import createsuperuser
from django.core.management import call_command

from chessdada.db.commands import SiteCommand


class Command(SiteCommand, createsuperuser.Command):
    help = "Makes an admin, and asks for their name and password."
    needs_a_site = False
    requires_migrations_checks = False

    def handle(self, *args: Any, **options: Any) -> None:
        call_command("migrate", verbosity=0)
        if not options["interactive"] and options["email"] is None:
            options["email"] = os.environ.get("DJANGO_SUPERUSER_EMAIL", "")
        super().handle(*args, **options)
