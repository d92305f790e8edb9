"""The players app's pages."""

from django.urls import path
from django.views.generic import RedirectView, TemplateView

from chessdada.players.pages import account_page, language, passwords, views
from chessdada.web.views import takes_a_password

urlpatterns = [
    path("guest", views.become_guest, name="become-guest"),
    path("register", views.register, name="register"),
    path("sign-in", views.sign_in, name="sign-in"),
    path("sign-out", views.sign_out, name="sign-out"),
    path("language", language.choose, name="language"),
    path("account", account_page.account, name="account"),
    path("account/email", account_page.change_email, name="email"),
    # Lichess's clients send people here for a token, with its name and scopes in the query.
    path(
        "account/oauth/token/create",
        RedirectView.as_view(pattern_name="account", query_string=True),
    ),
    path("account/name", account_page.change_full_name, name="full-name"),
    path("password", takes_a_password(passwords.Change.as_view()), name="password"),
    path("password/forgot", passwords.Forgot.as_view(), name="password-forgot"),
    path(
        "password/reset/<uidb64>/<token>",
        takes_a_password(passwords.Reset.as_view()),
        name="password-reset",
    ),
    path(
        "password/sent",
        TemplateView.as_view(template_name="players/reset_sent.html"),
        name="password-reset-sent",
    ),
    path(
        "password/saved",
        TemplateView.as_view(template_name="players/password_changed.html"),
        name="password-changed",
    ),
]
