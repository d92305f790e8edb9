"""A registered player's account page, where personal tokens are made and revoked."""

from contextlib import suppress

from django import forms
from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from chessdada.players.models import Player, Token
from chessdada.players.sign_in import personal_tokens
from chessdada.refusal import Refusal
from chessdada.web.addresses import absolute
from chessdada.web.scopes import Scope

ALLOWS = {
    Scope.BOARD_PLAY: "Play as you, such as from an electronic board",
    Scope.BOT_PLAY: "Turn this account into a bot, for good, and play as it",
    Scope.CHALLENGE_READ: "See your invitations",
    Scope.CHALLENGE_WRITE: "Send, accept and decline invitations",
}


class TokenForm(forms.Form):
    name = forms.CharField(
        label="What it is for",
        label_suffix="",
        max_length=Token._meta.get_field("name").max_length,
        widget=forms.TextInput({"autocomplete": "off"}),
    )
    scopes = forms.TypedMultipleChoiceField(
        choices=ALLOWS.items(),
        coerce=Scope,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Tick at least one."},
    )


@never_cache
@login_required
def account(request: HttpRequest) -> HttpResponse:
    player, secret = request.user, None
    assert isinstance(player, Player)
    if player.guest:
        return redirect("register")
    if "revoke" in request.POST:
        with suppress(ValueError):
            personal_tokens.revoke_personal(player, int(request.POST["revoke"]))
        return redirect("account")
    asked = {"name": request.GET.get("description"), "scopes": request.GET.getlist("scopes[]")}
    form = TokenForm(request.POST if request.method == "POST" else None, initial=asked)
    if form.is_valid():
        try:
            secret, form = personal_tokens.make_personal(player, **form.cleaned_data), TokenForm()
        except Refusal as refusal:
            form.add_error(refusal.field, refusal.message)
    context = {
        "form": form,
        "secret": secret,
        "sends_email": settings.SENDS_EMAIL,
        "may_have_tokens": personal_tokens.may_have_tokens(player),
        "tokens": personal_tokens.personal(player),
        "address": absolute(request, "/"),
    }
    return render(request, "players/account.html", context)
