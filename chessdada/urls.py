"""Maps URLs to the pages, the admin and the API. An app with many pages has a list of its own."""

from typing import Any

from django.urls import include, path, re_path

from chessdada import admin
from chessdada.api import api
from chessdada.emails import views as emails
from chessdada.notifications import choices_page
from chessdada.notifications import views as notifications
from chessdada.notifications.push.views import service_worker
from chessdada.ops.health import way_in
from chessdada.ops.metrics import metrics
from chessdada.site import icons, views
from chessdada.site.help import views as help_pages
from chessdada.site.members import members
from chessdada.site.profile import profile
from chessdada.web.views import takes_a_password
from games.models import ID
from games.practice import views as practice
from lobby import views as lobby
from lobby.daily import views as daily
from ratings.pages import calculators, explainer, rating_list


def _with_passwords(urls: Any, *names: str) -> Any:
    """Apply `takes_a_password` to the named views, which the admin or django-ninja has made."""
    for pattern in urls[0]:
        if getattr(pattern, "name", None) in names:
            pattern.callback = takes_a_password(pattern.callback)
    return urls


urlpatterns = [
    path("", lobby.lobby, name="lobby"),
    path("recent-results", lobby.results, name="recent-results"),
    path("rooms/<slug:slug>", lobby.room, name="room"),
    re_path(rf"^tables/(?P<id>{ID})$", lobby.table, name="table"),
    path("daily", daily.daily, name="daily"),
    path("daily/next", daily.next_game, name="next-daily"),
    path("daily/waiting", daily.waiting, name="daily-waiting"),
    re_path(rf"^daily/offers/(?P<id>{ID})$", daily.answer, name="daily-offer"),
    path("emails", emails.choose, name="choose-emails"),
    path("emails/confirm/<token>", emails.confirm, name="confirm-email"),
    path("emails/stop/<token>", emails.stop, name="stop-emails"),
    path("ratings", explainer.how_ratings_work, name="ratings"),
    path("calculators", calculators.calculators, name="calculators"),
    path("leaderboard", rating_list.to_leaderboard, name="leaderboard"),
    path("rating-list", rating_list.page, name="rating-list"),
    path("rating-list.csv", rating_list.download, name="rating-list-csv"),
    path("rating-list/embed", rating_list.embed, name="rating-list-embed"),
    path("computer", practice.computer, name="computer"),
    path("puzzles", practice.puzzles, name="puzzles"),
    path("puzzles/next", practice.next_puzzle),
    path("analysis", practice.analysis, name="analysis"),
    path("editor", practice.editor, name="editor"),
    re_path(rf"^games/(?P<id>{ID})$", views.game, name="game"),
    path("notifications", notifications.listed, name="notifications"),
    path("notifications/settings", choices_page.choose, name="notification-choices"),
    path("service-worker.js", service_worker, name="service-worker"),
    path("notices/read", notifications.dismiss, name="dismiss-notifications"),
    path("members", members, name="members"),
    path("players/<slug:name>", profile, name="profile"),
    path("help", help_pages.contents, name="help"),
    path("help/<path:name>", help_pages.page, name="help-page"),
    path("favicon.ico", icons.favicon, name="favicon"),
    path("logo/<slug:version>/<int:size>", icons.logo, name="logo"),
    path("manifest.webmanifest", icons.manifest, name="manifest"),
    path("arrival", way_in.echo, name="arrival"),
    path("metrics", metrics, name="metrics"),
    path("", include("lobby.tournaments.pages.urls")),
    path("", include("lobby.series.urls")),
    path("", include("chessdada.players.urls")),
    path("", include("chessdada.club.urls")),
    path("admin/", _with_passwords(admin.site.urls, "login", "download-backup")),
    path("api/v1/", _with_passwords(api.urls, "register", "sign_in")),
]

handler400 = "chessdada.site.errors.bad_request"
handler500 = "chessdada.site.errors.server_error"
