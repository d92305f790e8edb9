"""The page where a registered player changes their email address."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from chessdada.players.accounts import accounts
from chessdada.players.models import Player
from chessdada.players.pages.forms import EmailForm
from chessdada.refusal import Refusal
from chessdada.web.addresses import next_page
from chessdada.web.views import takes_a_password


@takes_a_password
@login_required
def change_email(request: HttpRequest) -> HttpResponse:
    player = request.user
    assert isinstance(player, Player)
    if player.guest:
        return redirect("register")
    typed = request.POST if request.method == "POST" else None
    form = EmailForm(typed, initial={"email": player.email}, label_suffix="")
    if form.is_valid():
        try:
            accounts.change_email(request, player, **form.cleaned_data)
        except Refusal as refusal:
            form.add_error(refusal.field, refusal.message)
        else:
            return redirect(next_page(request) if "next" in request.GET else "account")
    return render(request, "players/email.html", {"form": form})
