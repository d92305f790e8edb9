"""Maps URLs to the pages, the admin and the API."""

from typing import Any

from django.urls import include, path, re_path

from chessdada import admin
from chessdada.api import api
from chessdada.notifications import views as notifications
from chessdada.ops.metrics import metrics
from chessdada.site import icons, views
from chessdada.site.members import members
from chessdada.site.profile import profile
from chessdada.web.views import takes_a_password
from games.models import ID


def _with_passwords(urls: Any, *names: str) -> Any:
    """Apply `takes_a_password` to the named views, which the admin or django-ninja has made."""
    for pattern in urls[0]:
        if getattr(pattern, "name", None) in names:
            pattern.callback = takes_a_password(pattern.callback)
    return urls


urlpatterns = [
    path("", include("lobby.urls")),
    path("", include("lobby.daily.urls")),
    path("", include("lobby.tournaments.pages.urls")),
    path("", include("chessdada.players.urls")),
    path("", include("chessdada.emails.urls")),
    path("", include("chessdada.club.urls")),
    path("", include("ratings.urls")),
    path("", include("games.practice.urls")),
    re_path(rf"^games/(?P<id>{ID})$", views.game, name="game"),
    path("notifications", notifications.listed, name="notifications"),
    path("notices/read", notifications.dismiss, name="dismiss-notifications"),
    path("members", members, name="members"),
    path("players/<slug:name>", profile, name="profile"),
    path("favicon.ico", icons.favicon, name="favicon"),
    path("logo/<slug:version>/<int:size>", icons.logo, name="logo"),
    path("manifest.webmanifest", icons.manifest, name="manifest"),
    path("metrics", metrics, name="metrics"),
    path("admin/", _with_passwords(admin.site.urls, "login", "download-backup")),
    path("api/v1/", _with_passwords(api.urls, "register", "sign_in")),
]

handler400 = "chessdada.site.errors.bad_request"
handler500 = "chessdada.site.errors.server_error"
