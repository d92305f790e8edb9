"""The players app's pages."""

from django.urls import path

from chessdada.players import views

urlpatterns = [
    path("guest", views.become_guest, name="become-guest"),
    path("register", views.register, name="register"),
    path("sign-in", views.sign_in, name="sign-in"),
    path("sign-out", views.sign_out, name="sign-out"),
]
