"""The `admin_link` command."""

from typing import Any

from django.conf import settings

from chessdada.club import first_admin
from chessdada.db.commands import SiteCommand


class Command(SiteCommand):
    help = "Prints the link that makes a new site's first admin."

    def handle(self, **_: Any) -> None:
        if first_admin.is_needed():
            link = settings.PUBLIC_URL + first_admin.link()
            where = "" if settings.PUBLIC_URL else "the site's address followed by "
            self.stdout.write(f"The site has no admin yet. To become its admin, open {where}{link}")
        else:
            self.stdout.write("The site already has an admin.")
