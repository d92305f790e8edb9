"""Maps URLs to the pages of series."""

from django.contrib.auth.decorators import login_required
from django.urls import URLPattern, path
from django.views.decorators.cache import never_cache

from chessdada.web.refusing import Page, shows_refusals
from lobby.series import views


def _page(address: str, view: Page, name: str) -> URLPattern:
    return path(address, never_cache(shows_refusals(view)), name=name)


urlpatterns = [
    _page("series", views.listed, "all-series"),
    _page("series/new", login_required(views.create), "new-series"),
    _page("series/<slug:id>", views.page, "series"),
    _page("series/<slug:id>/embed", views.embed, "series-embed"),
    _page("series/<slug:id>/edit", login_required(views.edit), "edit-series"),
]
