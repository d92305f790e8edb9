"""The pages for changing a password, and for resetting one by email."""

from typing import Any

from django.conf import settings
from django.contrib.auth import forms, views
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils import translation

from chessdada.players import mail
from chessdada.players.models import Club, Player
from chessdada.players.pages.forms import PASSWORD_RULE, shared_computer
from chessdada.players.sign_in import first_passwords, limits, sessions, sign_ins
from chessdada.web.refusing import refusal_shown_on
from chessdada.words import gettext_lazy


class _FormStyleMixin:
    """Gives Django's password forms the same labels and help text as our own forms."""

    def get_form(self, form_class: Any = None) -> Any:
        form = super().get_form(form_class)  # type: ignore[misc]
        form.label_suffix = ""
        if "new_password1" in form.fields:
            form.fields["new_password1"].help_text = PASSWORD_RULE
        return form


class Change(_FormStyleMixin, views.PasswordChangeView):
    """Lets a signed-in player change their password."""

    template_name = "players/password.html"
    extra_context = {"heading": gettext_lazy("Change your password")}
    success_url = reverse_lazy("password-changed")

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if isinstance(request.user, Player) and request.user.guest:
            return redirect("register")  # A guest has no password to change.
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: forms.PasswordChangeForm) -> HttpResponse:
        self.request.session.pop(first_passwords.IN_USE, None)
        return super().form_valid(form)


class ForgotForm(forms.PasswordResetForm):
    def send_mail(self, *args: Any, **kwargs: Any) -> None:
        """Write in the language of the account's owner, who need not be the one who asked."""
        _subject, _body, context, *_ = args
        with translation.override(context["user"].reading_language):
            super().send_mail(*args, **kwargs)


class Forgot(_FormStyleMixin, views.PasswordResetView):
    """Emails a link for resetting a password, if the site can send email."""

    form_class = ForgotForm
    template_name = "players/forgot.html"
    email_template_name = "players/reset_email.txt"
    subject_template_name = "players/reset_subject.txt"
    success_url = reverse_lazy("password-reset-sent")

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not settings.SENDS_EMAIL:
            return render(request, self.template_name)
        self.extra_email_context = {"site": mail.site_address(), "club": Club.current()}
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: forms.PasswordResetForm) -> HttpResponse:
        with refusal_shown_on(form):
            limits.count_password_reset(self.request)
            return super().form_valid(form)
        return self.form_invalid(form)


class ResetForm(forms.SetPasswordForm):  # type: ignore[type-arg]
    shared = shared_computer()


class Reset(_FormStyleMixin, views.PasswordResetConfirmView):
    """Sets a new password for someone who has followed the emailed link, and signs them in.

    A browser that holds a guest is not signed in, because that would lose the guest for good. The
    next page leads to the sign-in page, which warns of that.
    """

    form_class = ResetForm
    template_name = "players/password.html"
    extra_context = {"heading": gettext_lazy("Choose a new password")}
    success_url = reverse_lazy("password-changed")

    def form_valid(self, form: Any) -> HttpResponse:
        request = self.request
        here = request.user if request.user.is_authenticated else sessions.suspended_player(request)
        limits.forget_failed_sign_ins(form.user.username)
        response = super().form_valid(form)
        if form.user.is_active and not (here and here.guest):
            request.session.pop(first_passwords.IN_USE, None)
            sign_ins.start_session(request, form.user, shared=form.cleaned_data["shared"])
        return response
