"""Maps URLs to the pages of series."""

from django.contrib.auth.decorators import login_required

from chessdada.web.refusing import page_at
from lobby.series import views

urlpatterns = [
    page_at("series", views.listed, "all-series"),
    page_at("series/new", login_required(views.create), "new-series"),
    page_at("series/<slug:id>", views.page, "series"),
    page_at("series/<slug:id>/embed", views.embed, "series-embed"),
    page_at("series/<slug:id>/edit", login_required(views.edit), "edit-series"),
]
