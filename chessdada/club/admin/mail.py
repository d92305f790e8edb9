"""The admin's page for the mail server, which can also send a test."""

from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.conf import settings
from django.contrib import messages
from django.core.mail import send_mail
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from chessdada.live.feed.changes import publish
from chessdada.players import mail
from chessdada.players.groups import authority
from chessdada.players.groups.visibility import club_of, viewer_of
from chessdada.players.models import MailFailure, MailServer
from chessdada.players.site_settings import in_force
from chessdada.players.smtp import USUAL_PORTS
from chessdada.players.topics import SETTINGS
from chessdada.web.addresses import absolute, is_local
from chessdada.web.admin import render_admin
from chessdada.words import gettext, gettext_lazy


class ServerForm(forms.ModelForm):  # type: ignore[type-arg]
    host = forms.RegexField(
        r"^[A-Za-z0-9-]{1,63}(\.[A-Za-z0-9-]{1,63})*\Z",
        label=gettext_lazy("Mail server"),
        max_length=253,
        strip=True,
        help_text=gettext_lazy(
            "Your email provider’s help pages call it the SMTP or outgoing server."
        ),
        error_messages={
            "invalid": gettext_lazy("Give only the server’s name, such as smtp.example.org.")
        },
    )
    port = forms.IntegerField(
        label=gettext_lazy("Port"),
        min_value=1,
        max_value=65535,
        required=False,
        help_text=gettext_lazy("Leave it empty for the usual one."),
    )
    password = forms.CharField(
        label=gettext_lazy("Password"),
        max_length=500,
        required=False,
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        help_text=gettext_lazy(
            "Gmail and some others need an “app password” here. It is never shown again."
        ),
    )
    site_address = forms.URLField(
        label=gettext_lazy("This site’s address"),
        assume_scheme="http",
        help_text=gettext_lazy("The links in emails start with it."),
    )

    class Meta:
        model = MailServer
        fields = ("host", "security", "port", "user", "password", "sender", "site_address")
        labels = {"user": gettext_lazy("User name"), "sender": gettext_lazy("Sender’s address")}
        help_texts = {
            "sender": gettext_lazy("Most providers allow only the address of the mailbox itself.")
        }

    def __init__(self, request: HttpRequest, stored: MailServer | None) -> None:
        initial = {} if stored else {"site_address": absolute(request, "/").rstrip("/")}
        if stored and stored.port == USUAL_PORTS[stored.security]:
            initial["port"] = ""  # It then follows a change of the encryption.
        is_sent = "host" in request.POST
        server = stored or MailServer(id=1)
        super().__init__(request.POST if is_sent else None, instance=server, initial=initial)
        if settings.PUBLIC_URL:
            del self.fields["site_address"]
        if server.password:
            self.fields["password"].help_text = gettext(
                "Leave it empty to keep the one that is stored."
            )

    def clean_site_address(self) -> str:
        url = urlsplit(self.cleaned_data["site_address"])
        return f"{url.scheme}://{url.netloc}"

    def clean(self) -> dict[str, Any]:
        given, stored = self.cleaned_data, self.instance
        if "security" in given and not given.get("port"):
            given["port"] = USUAL_PORTS[given["security"]]
        if not given.get("user"):
            given["password"] = ""
        elif not given.get("password"):
            # The stored password must not go to another server, or lose its encryption on the way.
            names = ("host", "port", "security", "user")
            if stored.password and all(given.get(name) == getattr(stored, name) for name in names):
                given["password"] = stored.password
            else:
                self.add_error(
                    "password", gettext("Type the password for this server and user name.")
                )
        return given


class TestForm(forms.Form):
    to = forms.EmailField(label=gettext_lazy("Send a test to"))


def page(request: HttpRequest) -> HttpResponse:
    """Change the mail server. It can read every reset link, so only a superuser may do that."""
    authority.check_superuser(viewer_of(request))
    stored = MailServer.objects.first()  # The form changes its own copy, even if it is not valid.
    form = (
        None if settings.MAIL_SERVER_IS_FIXED else ServerForm(request, MailServer.objects.first())
    )
    address = getattr(request.user, "email", "") or (stored and stored.sender)
    wants_a_test = settings.SENDS_EMAIL and "to" in request.POST and "save" not in request.POST
    test = TestForm(request.POST if wants_a_test else None, initial={"to": address})
    if form and "remove" in request.POST:
        _store(None)
        messages.success(request, gettext("The site sends no email now."))
    elif (test.is_bound or (form and form.is_bound)) and not (
        test.errors or (form and form.errors)
    ):
        if form and form.is_bound:  # A test is of what the form shows, so that is saved first.
            _store(form.instance)
        if wants_a_test:
            _send_test(request, test.cleaned_data["to"])
        else:
            messages.success(request, gettext("The mail server is saved. Now send a test."))
    else:
        context: dict[str, Any] = {
            "form": form,
            "test": test,
            "stored": stored,
            "sends": settings.SENDS_EMAIL,
        }
        context |= {"failure": MailFailure.objects.first(), "host": settings.EMAIL_HOST}
        context["has_local_links"] = settings.SENDS_EMAIL and is_local(mail.site_address())
        return render_admin(request, "admin/club/mail.html", gettext("Email"), **context)
    return redirect("admin:mail")


def _store(server: MailServer | None) -> None:
    with transaction.atomic():
        MailServer.objects.all().delete()
        if server:
            server.save(force_insert=True)
        mail.note_outcome(None)  # Emails that waited for new settings are then tried again.
        publish(SETTINGS())
    in_force.apply()


def _send_test(request: HttpRequest, to: str) -> None:
    words = gettext("This is a test from %(name)s. Its email works.", name=club_of(request))
    text = f"{words}\n{mail.site_address()}\n"
    try:
        send_mail(gettext("A test of your chess site’s email"), text, None, [to])
    except (OSError, ValueError) as error:
        mail.note_outcome(error)
        messages.error(request, gettext("The test was not sent."))
    else:
        messages.success(
            request, gettext("The mail server took the test. Look in the inbox of %(to)s.", to=to)
        )
