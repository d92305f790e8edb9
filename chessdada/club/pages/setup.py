"""The page that makes a new site's first admin."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from chessdada.club import audience
from chessdada.club import first_admin as making
from chessdada.players.groups.visibility import club_of
from chessdada.players.pages.forms import RegisterForm
from chessdada.players.sign_in import sign_ins
from chessdada.web import time_zones
from chessdada.web.one_line import OneLineField
from chessdada.web.refusing import error_page, refusal_shown_on
from chessdada.web.views import takes_a_password
from chessdada.words import gettext, gettext_lazy


class FirstAdminForm(RegisterForm):
    club = OneLineField(label=gettext_lazy("Your club’s name"), max_length=40)
    audience = audience.question()
    field_order = ["club", "audience", "name", "password", "email", "shared"]

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request.POST if request.method == "POST" else None)
        if club_of(request).audience:
            del self.fields["audience"]
        self.fields["name"].label = gettext("Your name for signing in")
        self.fields["club"].widget.attrs["autofocus"] = ""
        del self.fields["name"].widget.attrs["autofocus"]


@takes_a_password
def first_admin(request: HttpRequest) -> HttpResponse:
    if not making.is_needed():
        return redirect("organise")
    if not making.is_the_key(request.GET.get("key", "")):
        advice = gettext("The server printed the whole link when it started. Open that one.")
        return error_page(request, gettext("This link is not complete"), advice, 403)
    if (form := FirstAdminForm(request)).is_valid():
        typed = form.cleaned_data
        with refusal_shown_on(form):
            account = (typed["name"], typed["password"], typed["email"])
            answer, zone = typed.get("audience", ""), time_zones.of_browser(request)
            admin = making.create(typed["club"], *account, answer, zone)
            sign_ins.start_session(request, admin, shared=typed["shared"])
            return redirect("organise")
    return render(request, "club/setup.html", {"form": form})
