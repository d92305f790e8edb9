"""Every page and route."""

from django.contrib import admin
from django.urls import include, path, re_path

from chessdada.api import api
from chessdada.live.views import healthz
from chessdada.site import views
from chessdada.site.metrics import metrics
from games.models import ID
from ratings.views import how_ratings_work

urlpatterns = [
    path("", include("lobby.urls")),
    path("", include("chessdada.players.urls")),
    re_path(rf"^games/(?P<id>{ID})$", views.game, name="game"),
    path("players/<slug:name>", views.profile, name="profile"),
    path("ratings", how_ratings_work, name="ratings"),
    path("favicon.ico", views.favicon),
    path("healthz", healthz),
    path("metrics", metrics),
    path("admin/", admin.site.urls),
    path("api/v1/", api.urls),
]

handler400 = "chessdada.site.errors.bad_request"
handler500 = "chessdada.site.errors.server_error"
