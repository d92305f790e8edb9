"""The lobby app's pages."""

from django.urls import path, re_path

from games.models import ID
from lobby import views

urlpatterns = [
    path("", views.lobby, name="lobby"),
    path("rooms/<slug:slug>", views.room, name="room"),
    re_path(rf"^tables/(?P<id>{ID})$", views.table, name="table"),
]
