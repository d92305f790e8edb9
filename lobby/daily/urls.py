"""The daily app's pages."""

from django.urls import path, re_path

from games.models import ID
from lobby.daily import views

urlpatterns = [
    path("daily", views.daily, name="daily"),
    path("daily/next", views.next_game, name="next-daily"),
    path("daily/waiting", views.waiting, name="daily-waiting"),
    re_path(rf"^daily/offers/(?P<id>{ID})$", views.answer, name="daily-offer"),
]
