"""The emails app's pages."""

from django.urls import path

from chessdada.emails import views

urlpatterns = [
    path("emails", views.choose, name="choose-emails"),
    path("emails/confirm/<token>", views.confirm, name="confirm-email"),
    path("emails/stop/<token>", views.stop, name="stop-emails"),
]
