"""A registered player's account page, with their personal tokens, email address and full name."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps

from django import forms
from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from chessdada.players import accounts
from chessdada.players.models import Player, Token
from chessdada.players.pages.forms import EmailForm, FullNameForm
from chessdada.players.sign_in import personal_tokens
from chessdada.web.addresses import absolute, next_page
from chessdada.web.refusing import refusal_shown_on
from chessdada.web.scopes import Scope
from chessdada.web.views import View, takes_a_password
from chessdada.words import gettext_lazy

ALLOWS = {
    Scope.BOARD_PLAY: gettext_lazy("Play as you, such as from an electronic board"),
    Scope.BOT_PLAY: gettext_lazy("Turn this account into a bot, for good, and play as it"),
    Scope.CHALLENGE_READ: gettext_lazy("See your invitations"),
    Scope.CHALLENGE_WRITE: gettext_lazy("Send, accept and decline invitations"),
}


class TokenForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("What it is for"),
        label_suffix="",
        max_length=Token._meta.get_field("name").max_length,
        widget=forms.TextInput({"autocomplete": "off"}),
    )
    scopes = forms.TypedMultipleChoiceField(
        choices=ALLOWS.items(),
        coerce=Scope,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": gettext_lazy("Tick at least one.")},
    )


def _for_accounts(page: Callable[[HttpRequest, Player], HttpResponse]) -> View:
    """Give a page its player. A visitor is sent to sign in, and a guest to register."""

    @wraps(page)
    def view(request: HttpRequest) -> HttpResponse:
        assert isinstance(request.user, Player)
        return redirect("register") if request.user.guest else page(request, request.user)

    return never_cache(login_required(view))


@_for_accounts
def account(request: HttpRequest, player: Player) -> HttpResponse:
    secret = None
    if "revoke" in request.POST:
        with suppress(ValueError):
            personal_tokens.revoke_personal(player, int(request.POST["revoke"]))
        return redirect("account")
    asked = {"name": request.GET.get("description"), "scopes": request.GET.getlist("scopes[]")}
    form = TokenForm(request.POST if request.method == "POST" else None, initial=asked)
    if form.is_valid():
        with refusal_shown_on(form):
            secret, form = personal_tokens.make_personal(player, **form.cleaned_data), TokenForm()
    context = {
        "form": form,
        "secret": secret,
        "sends_email": settings.SENDS_EMAIL,
        "may_have_tokens": personal_tokens.may_have_tokens(player),
        "tokens": personal_tokens.personal(player),
        "address": absolute(request, "/"),
    }
    return render(request, "players/account.html", context)


@takes_a_password
@_for_accounts
def change_email(request: HttpRequest, player: Player) -> HttpResponse:
    typed = request.POST if request.method == "POST" else None
    form = EmailForm(typed, initial={"email": player.email}, label_suffix="")
    if form.is_valid():
        with refusal_shown_on(form):
            accounts.change_email(request, player, **form.cleaned_data)
            return redirect(next_page(request) if "next" in request.GET else "account")
    return render(request, "players/email.html", {"form": form})


@_for_accounts
def change_full_name(request: HttpRequest, player: Player) -> HttpResponse:
    typed = request.POST if request.method == "POST" else None
    form = FullNameForm(typed, initial={"full_name": player.full_name}, label_suffix="")
    if form.is_valid():
        with refusal_shown_on(form):
            accounts.change_full_name(player.id, form.cleaned_data["full_name"], by_organiser=False)
            return redirect("account")
    return render(request, "players/full_name.html", {"form": form})
